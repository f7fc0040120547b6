// Package testenv gives tests a real API server with Paydirt's CRDs. It hides where the server's
// programs and the repository's files are.
package testenv

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/pod/protocol"
	"paydirt.dev/paydirt/miner/payload"
)

// An Env is a running API server. It has no kubelet and none of Kubernetes' own controllers.
type Env struct {
	*envtest.Environment
	// Client is an administrator's, and has no cache.
	Client client.WithWatch
}

// Main is the body of a TestMain: it starts an API server in env, runs the tests and stops it.
func Main(m *testing.M, env *Env) {
	log.SetLogger(logr.Discard())
	if err := env.start(); err != nil {
		fmt.Fprintln(os.Stderr, "starting the test API server:", err)
		os.Exit(1)
	}
	code := m.Run()
	if err := env.Stop(); err != nil {
		fmt.Fprintln(os.Stderr, "stopping the test API server:", err)
		code = 1
	}
	os.Exit(code)
}

func (e *Env) start() error {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		return errors.New("KUBEBUILDER_ASSETS must name a folder with etcd and kube-apiserver; `make test` sets it")
	}
	scheme := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(scheme), v1alpha1.AddToScheme(scheme)); err != nil {
		return err
	}
	e.Environment = &envtest.Environment{
		Scheme:                scheme,
		CRDDirectoryPaths:     []string{Path("config/crd/bases")},
		ErrorIfCRDPathMissing: true,
		UseExistingCluster:    new(false),
	}
	e.ControlPlane.GetAPIServer().Configure().
		// Without these two, the server does not start on a machine that has no default route.
		Set("advertise-address", "127.0.0.1").
		Set("endpoint-reconciler-type", "none").
		Set("enable-admission-plugins", "OwnerReferencesPermissionEnforcement")
	config, err := e.Start()
	if err != nil {
		return err
	}
	config.QPS = -1
	e.Client, err = client.NewWithWatch(config, client.Options{Scheme: scheme})
	return err
}

// Namespace creates a namespace that enforces Pod Security "restricted", and returns its name.
func (e *Env) Namespace(t testing.TB) string {
	t.Helper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		GenerateName: "test-",
		Labels:       map[string]string{"pod-security.kubernetes.io/enforce": "restricted"},
	}}
	if err := e.Client.Create(t.Context(), namespace); err != nil {
		t.Fatal(err)
	}
	return namespace.Name
}

// Path returns where a file of the repository is, as seen from a test's working folder.
func Path(name string) string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return filepath.Join(dir, name)
}

// Load returns the result that job's MiningResults with these names hold together.
func (e *Env) Load(ctx context.Context, job *v1alpha1.MiningJob, names []string) (*payload.Payload, error) {
	payloads, err := protocol.Fetch(job, names, func(key client.ObjectKey, into *v1alpha1.MiningResult) error {
		return e.Client.Get(ctx, key, into)
	})
	if err != nil {
		return nil, err
	}
	return payloads.Merge()
}
