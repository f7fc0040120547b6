package controllers_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/yaml"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/controllers"
	"paydirt.dev/paydirt/controllers/miningjob"
	"paydirt.dev/paydirt/internal/testenv"
)

var env testenv.Env

func TestMain(m *testing.M) { testenv.Main(m, &env) }

// A cluster is one namespace with its own operator, which has the generated role there and no other
// right. The test plays Kubernetes' own controllers and the kubelet.
type cluster struct {
	testing.TB
	namespace string
	// alsoWatched lists further namespaces for the operator to watch.
	alsoWatched []string
	clock       skewedClock
	wire        *wire
	metrics     *prometheus.Registry
	stop        func()
	// pods numbers the pods, so that those of one second sort as they were created.
	pods int
}

// newCluster returns a cluster whose operator is running.
func newCluster(t *testing.T) *cluster {
	t.Parallel()
	c := newIdleCluster(t)
	c.start(&wire{})
	return c
}

func newIdleCluster(t testing.TB) *cluster {
	c := &cluster{TB: t, namespace: env.Namespace(t)}
	c.admit(c.namespace)
	return c
}

// admit gives the operator of a namespace its role in this one.
func (c *cluster) admit(operator string) {
	role := &rbacv1.Role{ObjectMeta: c.meta("operator"), Rules: managerRole(c).Rules}
	c.create(role)
	c.create(&rbacv1.RoleBinding{
		ObjectMeta: c.meta("operator"),
		RoleRef:    rbacv1.RoleRef{Kind: "Role", Name: role.Name},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: operator}},
	})
}

func managerRole(t testing.TB) (role rbacv1.ClusterRole) {
	text, err := os.ReadFile(testenv.Path("config/rbac/role.yaml"))
	if err = errors.Join(err, yaml.Unmarshal(text, &role)); err != nil {
		t.Fatal(err)
	}
	return role
}

func as(user string) *rest.Config {
	identity := rest.CopyConfig(env.Config)
	identity.Impersonate.UserName = user
	return identity
}

// start runs a new operator, which knows nothing of earlier ones, on the given wire.
func (c *cluster) start(w *wire) {
	c.wire, c.metrics = w, prometheus.NewRegistry()
	identity := as(c.namespace)
	identity.Wrap(func(next http.RoundTripper) http.RoundTripper { return tap{w, next} })
	ctx, cancel := context.WithCancel(context.WithoutCancel(c.Context()))
	mgr, err := controllers.NewManager(ctx, identity, controllers.Options{
		Manager:    manager.Options{Metrics: server.Options{BindAddress: "0"}, Controller: config.Controller{SkipNameValidation: new(true)}},
		Namespaces: append([]string{c.namespace}, c.alsoWatched...),
		Miner:      miningjob.Miner{Image: "localhost/paydirt:test", Resources: v1alpha1.Resources{Limits: corev1.ResourceList{"memory": resource.MustParse("2Gi")}}},
		Clock:      &c.clock,
		Metrics:    c.metrics,
	})
	c.must(err)
	done := make(chan error)
	go func() { done <- mgr.Start(ctx) }()
	c.stop = sync.OnceFunc(func() {
		cancel()
		c.must(<-done)
	})
	c.Cleanup(c.stop)
}

func (c *cluster) restart() {
	c.stop()
	c.start(&wire{fragile: c.wire.fragile})
}

// A skewedClock runs with real time, so that the controllers' timers fit it.
type skewedClock struct{ skew atomic.Int64 }

func (c *skewedClock) Now() time.Time                  { return time.Now().Add(time.Duration(c.skew.Load())) }
func (c *skewedClock) Since(t time.Time) time.Duration { return c.Now().Sub(t) }

// jump sets the clock, and has the operator look at object as its timer would.
func (c *cluster) jump(to time.Time, object client.Object) {
	c.clock.skew.Store(int64(time.Until(to)))
	c.edit(object, func() { object.SetAnnotations(map[string]string{"test/jump": time.Now().String()}) })
}

// A wire is an operator's connection to the API server.
type wire struct {
	// fragile lets nothing pass after the first write.
	fragile bool
	// lagging names a resource whose watches deliver late.
	lagging string
	writes  atomic.Int64
	// frozen holds back the events of the lagging watches while it is locked.
	frozen sync.RWMutex
	// refusal, while it is set, answers each request that creates a Job or a MiningJob. Its
	// message ends in the count of refusals.
	refusal  atomic.Pointer[apierrors.StatusError]
	refusals atomic.Int64
}

func (w *wire) cut() bool { return w.fragile && w.writes.Load() > 0 }

type tap struct {
	*wire
	next http.RoundTripper
}

func (t tap) RoundTrip(request *http.Request) (*http.Response, error) {
	if t.cut() {
		return nil, errors.New("the operator is dead")
	}
	if refusal := t.refusal.Load(); refusal != nil && request.Method == http.MethodPost && strings.HasSuffix(request.URL.Path, "jobs") {
		status := refusal.ErrStatus
		status.Message += fmt.Sprint(" #", t.refusals.Add(1))
		answer := httptest.NewRecorder()
		answer.Header().Set("Content-Type", "application/json")
		answer.WriteHeader(int(status.Code))
		err := scheme.Codecs.LegacyCodec(corev1.SchemeGroupVersion).Encode(&status, answer)
		return answer.Result(), err
	}
	response, err := t.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if request.Method != http.MethodGet && response.StatusCode < http.StatusBadRequest && !strings.Contains(request.URL.Path, "/events") {
		t.writes.Add(1)
	}
	if request.URL.Query().Has("watch") && strings.HasSuffix(request.URL.Path, "/"+t.lagging) {
		response.Body = laggingBody{response.Body, t.wire}
	}
	return response, nil
}

type laggingBody struct {
	io.ReadCloser
	wire *wire
}

func (b laggingBody) Read(buffer []byte) (int, error) {
	n, err := b.ReadCloser.Read(buffer)
	time.Sleep(30 * time.Millisecond)
	b.wire.frozen.RLock()
	defer b.wire.frozen.RUnlock()
	return n, err
}

func (c *cluster) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *cluster) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: name, Namespace: c.namespace}
}

func (c *cluster) create(object client.Object) {
	c.Helper()
	c.must(env.Client.Create(c.Context(), object))
}

func (c *cluster) delete(object client.Object) {
	c.Helper()
	c.must(env.Client.Delete(c.Context(), object, client.PropagationPolicy(metav1.DeletePropagationBackground)))
}

func (c *cluster) edit(object client.Object, change func()) {
	c.Helper()
	patch := client.MergeFrom(object.DeepCopyObject().(client.Object))
	change()
	c.must(env.Client.Patch(c.Context(), object, patch))
}

func (c *cluster) editStatus(object client.Object, change func()) {
	c.Helper()
	patch := client.MergeFrom(object.DeepCopyObject().(client.Object))
	change()
	c.must(env.Client.Status().Patch(c.Context(), object, patch))
}

func (c *cluster) list(list client.ObjectList, options ...client.ListOption) {
	c.Helper()
	c.must(env.Client.List(c.Context(), list, append(options, client.InNamespace(c.namespace))...))
}

// eventually waits until check has no complaint. Meanwhile it replaces an operator whose wire is cut.
func (c *cluster) eventually(check func() (complaint string)) {
	c.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		if c.wire != nil && c.wire.cut() {
			c.restart()
		}
		complaint := check()
		if complaint == "" {
			return
		}
		if time.Now().After(deadline) {
			c.Fatal(complaint)
		}
	}
}
