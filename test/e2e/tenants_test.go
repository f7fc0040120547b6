//go:build e2e

package e2e

import (
	"bufio"
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// may reports whether a user may do something in the scenario's namespace.
func (s scenario) may(user, verb, kind string) bool {
	s.Helper()
	out, err := command(checkout, "kubectl", "auth", "can-i", verb, kind, "--as", user, "--namespace", s.namespace)
	if !strings.HasPrefix(out, "no") {
		must(s, err)
	}
	return err == nil
}

// user returns the client of a user who has these ClusterRoles in the scenario's namespace.
func (s scenario) user(name string, roles ...string) client.Client {
	s.Helper()
	for _, role := range roles {
		s.kubectl("create", "rolebinding", name+"-"+role, "--clusterrole", role, "--user", name)
	}
	c := s.as(name)
	eventually(s, func() error { return c.List(s.Context(), &v1alpha1.MiningJobList{}, client.InNamespace(s.namespace)) })
	return c
}

func (s scenario) as(user string) client.Client {
	s.Helper()
	impersonating := rest.CopyConfig(config)
	impersonating.Impersonate.UserName = user
	c, err := client.New(impersonating, client.Options{Mapper: cluster.RESTMapper()})
	must(s, err)
	return c
}

func refused(t *testing.T, what string, err error, words ...string) {
	t.Helper()
	if !errors.IsForbidden(err) {
		t.Fatalf("%s: got %v, want it forbidden", what, err)
	}
	contains(t, what, err.Error(), words...)
	t.Log(err)
}

func TestAuthorIsRefusedASecret(t *testing.T) {
	s := parallel(t)
	author, viewer := s.user("author", "paydirt-editor"), s.user("viewer", "paydirt-viewer")
	s.secret("payroll", map[string]string{"bearerToken": "sesame"})
	orders := s.feed(paperOrders)
	withSecret := s.newJob("with-secret", paperSpec, orders.source, `dataset: {source: {http: {secretName: payroll}}}`)
	refused(t, "naming a Secret", author.Create(t.Context(), withSecret), "secrets/payroll")
	refused(t, "reading a server", author.Create(t.Context(), s.newJob("server", paperSpec, orders.source)), "protocols/http")
	refused(t, "reading a claim that the author may get", s.user("reader", "paydirt-editor", "view").Create(t.Context(),
		s.newJob("claim", paperSpec, `dataset: {source: {volume: {claimName: database}}}`)), "claims/database")

	own := s.newJob("own", paperSpec, inlinePaper)
	refused(t, "a viewer's job", viewer.Create(t.Context(), own))
	must(t, author.Create(t.Context(), own))
	s.succeeds(own, paperTop)
	equal(t, "the operator may read Secrets", s.may(operatorUser, "get", "secrets"), false)

	// The garbage collector may use no Secret either, yet has to update a job to delete it in the foreground.
	s.create(withSecret)
	orders.holds(1, 1)
	must(t, author.Delete(t.Context(), withSecret, client.PropagationPolicy(metav1.DeletePropagationForeground)))
	s.gone(withSecret)
}

func TestMinerCannotWriteAnotherResult(t *testing.T) {
	s := parallel(t)
	own, _ := s.startHeld("own")
	other, orders := s.startHeld("other")
	account := "system:serviceaccount:" + s.namespace + ":" + s.pods(own)[0].Spec.ServiceAccountName
	write := func(job *v1alpha1.MiningJob) error {
		var results v1alpha1.MiningResultList
		s.list(&results, childrenOf(job))
		return s.as(account).Status().Patch(t.Context(), &results.Items[0], client.RawPatch(types.MergePatchType, []byte(`{"status": {"digest": "x"}}`)))
	}
	must(t, write(own))
	refused(t, "writing another job's result", write(other))
	equal(t, "a miner may read Secrets", s.may(account, "get", "secrets"), false)
	s.finishesOnce(other, orders, paperTop)
}

func TestMetricsNeedTheReaderRole(t *testing.T) {
	s := parallel(t)
	s.succeeds(s.apply("paper", paperSpec, inlinePaper), paperTop)
	s.kubectl("create", "serviceaccount", "prometheus")
	s.createGlobal(&rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: s.namespace},
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: "paydirt-metrics-reader"},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: s.namespace, Name: "prometheus"}},
	})

	status, _ := scrape(t, "")
	equal(t, "the answer without a token", status, http.StatusUnauthorized)
	status, _ = scrape(t, s.kubectl("create", "token", "default"))
	equal(t, "the answer without the role", status, http.StatusForbidden)
	_, metrics := scrape(t, s.kubectl("create", "token", "prometheus"))
	// The last two are what the alerts are written in.
	contains(t, "the metrics", metrics, `paydirt_runs_total{outcome="Succeeded"`,
		fmt.Sprintf(`paydirt_jobs{namespace=%q,phase="Succeeded",reason="Succeeded"} 1`, s.namespace),
		`leader_election_master_status{name="paydirt.mining.paydirt.dev"} 1`)
}

// scrape asks the metrics Service through a forwarded port.
func scrape(t *testing.T, token string) (status int, body string) {
	t.Helper()
	forward := exec.CommandContext(t.Context(), "kubectl", "port-forward", "--namespace", operatorNamespace, "service/paydirt-metrics", ":metrics")
	out, err := forward.StdoutPipe()
	must(t, err)
	must(t, forward.Start())
	t.Cleanup(func() { _ = forward.Wait() })
	var address string
	_, err = fmt.Fscanf(bufio.NewReader(out), "Forwarding from %s", &address)
	must(t, err)

	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "https://"+address+"/metrics", nil)
	must(t, err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+strings.TrimSpace(token))
	}
	// The operator signs its own certificate.
	response, err := (&http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}).RoundTrip(request)
	must(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, string(text)
}

func TestSmallNamespaceAndAGroupAlone(t *testing.T) {
	s := parallel(t)
	s.create(&corev1.LimitRange{ObjectMeta: s.meta("small"), Spec: corev1.LimitRangeSpec{Limits: []corev1.LimitRangeItem{{
		Type: corev1.LimitTypeContainer, Default: corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("96Mi")},
		Max: corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("128Mi")},
	}}}})
	job := s.apply("paper", paperSpec, inlinePaper, `pod: {securityContext: {runAsGroup: 7}}`)
	s.succeeds(job, paperTop)
	equal(t, "the limit", s.pods(job)[0].Spec.Containers[0].Resources.Limits.Memory().String(), "96Mi")
	equal(t, "the miner's version", job.Status.Usage.Version, version)
	peak := resource.MustParse(job.Status.Usage.PeakMemory)
	equal(t, "a plausible peak of "+peak.String(), peak.Value() > 8<<20 && peak.Value() < 96<<20, true)
}
