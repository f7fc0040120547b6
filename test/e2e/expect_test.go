//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// paperOrders is Tables 1 and 2 of the paper on TKU and TKO, as order lines.
const paperOrders = paperHeader + paperRows

const paperHeader = "order,item,profit\n"

const paperRows = `1,A,5
1,C,1
1,D,2
2,A,10
2,C,6
2,E,6
2,G,5
3,A,5
3,B,4
3,C,1
3,D,12
3,E,3
3,F,5
4,B,8
4,C,3
4,D,6
4,E,3
5,B,4
5,C,2
5,E,3
5,G,2
`

// paperSpec lacks only a source that gives paperOrders.
const paperSpec = `{k: 6, dataset: {format: CSV, columns: {transaction: [order], item: item, utility: profit}}}`

var (
	inlinePaper = fmt.Sprintf(`dataset: {source: {inline: %q}}`, paperOrders)

	// The paper's results, as [lines] writes them. The sixth place is a tie.
	paperTop     = []string{"40 2 B C D E", "36 2 B D E", "34 2 B C D", "31 3 B C E", "31 2 A C E", "30 2 B D", "30 1 A B C D E F"}
	paperSkyline = []string{"40 2 B C D E", "31 3 B C E", "27 4 C E", "13 5 C"}
)

// lines writes each itemset as its utility, support and items.
func lines(itemsets []v1alpha1.Itemset) []string {
	var lines []string
	for _, itemset := range itemsets {
		lines = append(lines, fmt.Sprint(itemset.Utility, " ", itemset.Support, " ", strings.Join(itemset.Items, " ")))
	}
	return lines
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%.3000s", what, diff)
	}
}

func contains(t testing.TB, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q:\n%s", what, part, text)
		}
	}
}

// findings reads a result in the JSON form of the CLI, the plugin and spec.output.
func findings[T string | []byte](t testing.TB, data T) v1alpha1.Findings {
	t.Helper()
	var found v1alpha1.Findings
	must(t, json.Unmarshal([]byte(data), &found))
	return found
}

// mine returns the result of "paydirt mine", which the other test suites hold against enumeration
// and a second miner.
func mine(t testing.TB, args ...string) v1alpha1.Findings {
	t.Helper()
	return findings(t, run(t, checkout, "paydirt", append([]string{"mine", "-o", "json"}, args...)...))
}

// succeeds waits for a job's result, compares it, and checks that the run leaves no orphans.
func (s scenario) succeeds(job *v1alpha1.MiningJob, want []string) {
	s.Helper()
	s.await(job, v1alpha1.ReasonSucceeded)
	equal(s, "itemsets", lines(job.Status.Itemsets), want)
	eventually(s, func() error { return s.orphans(job) })
}

// orphans reports a child of a successful job that has no more reason to exist.
func (s scenario) orphans(job *v1alpha1.MiningJob) error {
	s.Helper()
	results := job.Status.LastSuccess.Results
	if previous := job.Status.PreviousSuccess; previous != nil {
		results = slices.Concat(results, previous.Results)
	}
	latest := strconv.Itoa(int(job.Status.Run.Attempt))
	for _, child := range s.children(job) {
		isLatest := child.Labels[v1alpha1.LabelAttempt] == latest
		var needed bool
		switch child.Kind {
		case "MiningResult":
			needed = slices.Contains(results, child.Name)
		case "Job", "Pod":
			needed = isLatest
		}
		if !needed || metav1.GetControllerOf(&child) == nil {
			return fmt.Errorf("%s %s is left over", child.Kind, child.Name)
		}
	}
	return nil
}

// children returns everything that the operator has made for a job.
func (s scenario) children(job *v1alpha1.MiningJob) []metav1.PartialObjectMetadata {
	s.Helper()
	var children []metav1.PartialObjectMetadata
	for _, kind := range []schema.GroupVersionKind{
		v1alpha1.GroupVersion.WithKind("MiningResult"),
		batchv1.SchemeGroupVersion.WithKind("Job"),
		corev1.SchemeGroupVersion.WithKind("Pod"),
		corev1.SchemeGroupVersion.WithKind("ServiceAccount"),
		rbacv1.SchemeGroupVersion.WithKind("Role"),
		rbacv1.SchemeGroupVersion.WithKind("RoleBinding"),
	} {
		var list metav1.PartialObjectMetadataList
		list.SetGroupVersionKind(kind)
		s.list(&list, childrenOf(job))
		for _, child := range list.Items {
			child.Kind = kind.Kind
			children = append(children, child)
		}
	}
	return children
}
