//go:build e2e

package e2e

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// What TestMain prepares.
var (
	config    *rest.Config
	cluster   client.WithWatch
	clientset *kubernetes.Clientset

	// checkout is the repository's root. The release under test is in its dist/.
	checkout string
	// version and the images come from the Makefile. hostIP is where pods reach this process.
	version, helperImage, previousImage, hostIP string
)

func TestMain(m *testing.M) {
	if err := testAll(m); err != nil {
		fmt.Fprintln(os.Stderr, "e2e:", err)
		os.Exit(1)
	}
}

func testAll(m *testing.M) (err error) {
	for name, value := range map[string]*string{
		"VERSION": &version, "HELPER_IMG": &helperImage, "PREVIOUS_IMG": &previousImage, "CLUSTER_HOST_IP": &hostIP,
	} {
		if *value = os.Getenv(name); *value == "" {
			return fmt.Errorf("%s is not set: see the end-to-end tests in CONTRIBUTING.md", name)
		}
	}
	if checkout, err = filepath.Abs("../.."); err != nil {
		return err
	}
	if err := connect(); err != nil {
		return err
	}
	if err := cluster.List(context.Background(), &v1alpha1.MiningJobList{}, client.Limit(1)); !meta.IsNoMatchError(err) {
		return errors.Join(errors.New("the tests delete Paydirt's CRDs, and so need a cluster that has none"), err)
	}

	programs, err := os.MkdirTemp("", "paydirt-e2e")
	if err != nil {
		return err
	}
	defer os.RemoveAll(programs)
	if err := unpackPrograms(programs); err != nil {
		return err
	}

	if m.Run() != 0 {
		err = errors.New("tests failed")
	}
	return errors.Join(err, removeOperator())
}

func connect() error {
	// Without this, the tests would take over whichever cluster the user last worked on.
	if os.Getenv("KUBECONFIG") == "" {
		return errors.New("KUBECONFIG is not set: name the cluster to test on")
	}
	log.SetLogger(log.Log.WithSink(log.NullLogSink{}))
	var err error
	config, err = clientcmd.NewNonInteractiveDeferredLoadingClientConfig(clientcmd.NewDefaultClientConfigLoadingRules(), nil).ClientConfig()
	if err != nil {
		return err
	}
	config.QPS = -1
	if err := v1alpha1.AddToScheme(scheme.Scheme); err != nil {
		return err
	}
	if clientset, err = kubernetes.NewForConfig(config); err != nil {
		return err
	}
	cluster, err = client.NewWithWatch(config, client.Options{FieldValidation: "Strict"})
	return err
}

// unpackPrograms puts the release's CLI and plugin first on PATH.
func unpackPrograms(folder string) error {
	archive := dist(fmt.Sprintf("paydirt_%s_%s_%s.tar.gz", version, runtime.GOOS, runtime.GOARCH))
	if _, err := command(folder, "tar", "--strip-components=1", "-xzf", archive); err != nil {
		return err
	}
	return os.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func dist(name string) string { return filepath.Join(checkout, "dist", name) }

// command runs a program in a folder and returns its standard output.
func command(folder, program string, args ...string) (string, error) {
	var stderr strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = folder, &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s%s", cmd, err, out, stderr.String())
	}
	return string(out), err
}

// run is [command] for a program that has to succeed.
func run(t testing.TB, folder, program string, args ...string) string {
	t.Helper()
	out, err := command(folder, program, args...)
	must(t, err)
	return out
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t testing.TB, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return data
}
