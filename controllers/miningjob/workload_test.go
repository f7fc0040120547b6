package miningjob

import (
	"fmt"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/yaml"

	"paydirt.dev/paydirt/api/v1alpha1"
)

func TestPodsLeaveTheNodesRoleAndAskToStay(t *testing.T) {
	const noNodeRole, karpenter = "AWS_EC2_METADATA_DISABLED", "karpenter.sh/do-not-disrupt"
	job := &v1alpha1.MiningJob{Status: v1alpha1.MiningJobStatus{Run: &v1alpha1.Run{}}}
	check := func(miner Miner, want string) {
		t.Helper()
		pod := miner.podTemplate(job, step{}, corev1.ResourceRequirements{})
		env := slices.DeleteFunc(pod.Spec.Containers[0].Env, func(v corev1.EnvVar) bool { return v.Name != noNodeRole })
		if len(env) != 1 || env[0].Value != want || pod.Annotations[karpenter] != want ||
			pod.Annotations["cluster-autoscaler.kubernetes.io/safe-to-evict"] != "false" {
			t.Errorf("got %v and %v, want %s", env, pod.Annotations, want)
		}
	}
	check(Miner{}, "true")
	job.Spec.Pod.Annotations = map[string]string{karpenter: "false"}
	check(Miner{Env: []corev1.EnvVar{{Name: noNodeRole, Value: "false"}}}, "false")
}

func TestScratchSpaceIsBounded(t *testing.T) {
	job := &v1alpha1.MiningJob{Status: v1alpha1.MiningJobStatus{Run: &v1alpha1.Run{}}}
	for want, limits := range map[string]corev1.ResourceList{"32Gi": nil, "100M": {corev1.ResourceEphemeralStorage: resource.MustParse("100M")}} {
		pod := Miner{}.podTemplate(job, step{}, corev1.ResourceRequirements{Limits: limits}).Spec
		size, miner := pod.Volumes[0].EmptyDir.SizeLimit, pod.Containers[0]
		if size.String() != want || !slices.Contains(miner.Env, corev1.EnvVar{Name: "TMPDIR", Value: miner.VolumeMounts[0].MountPath}) ||
			!slices.Contains(miner.Env, corev1.EnvVar{Name: "PAYDIRT_SCRATCH_BYTES", Value: fmt.Sprint(size.Value() - size.Value()/20)}) {
			t.Errorf("got %s and %v, want %s", size, miner.Env, want)
		}
	}
}

func TestAGroupComesWithAUser(t *testing.T) {
	job := &v1alpha1.MiningJob{Spec: *parseSpec(t, `pod: {securityContext: {runAsGroup: 7}}`), Status: v1alpha1.MiningJobStatus{Run: &v1alpha1.Run{}}}
	who := Miner{}.podTemplate(job, step{}, corev1.ResourceRequirements{}).Spec.SecurityContext
	if *who.RunAsUser != imageUser || *who.RunAsGroup != 7 || job.Spec.Pod.SecurityContext.RunAsUser != nil {
		t.Errorf("the pod has %+v, and the spec %+v", who, job.Spec.Pod)
	}
}

func TestDefaultResourcesGiveWay(t *testing.T) {
	defaults := parseSpec(t, `pod: {resources: {requests: {memory: 1Gi}, limits: {memory: 2Gi}}}`).Pod.Resources
	for _, test := range []struct{ asked, rule, request, limit string }{
		{`{}`, `{}`, "1Gi", "2Gi"},
		{`{limits: {memory: 64Mi}}`, `{}`, "64Mi", "64Mi"},
		{`{limits: {memory: 8Gi}}`, `{}`, "1Gi", "8Gi"},
		{`{requests: {memory: 8Gi}}`, `{}`, "8Gi", "8Gi"},
		{`{requests: {cpu: 4}}`, `{}`, "1Gi", "2Gi"},
		{`{}`, `{type: Container, default: {memory: 4Gi}, defaultRequest: {memory: 64Mi}}`, "64Mi", "4Gi"},
		{`{limits: {memory: 8Gi}}`, `{type: Container, default: {memory: 4Gi}}`, "1Gi", "8Gi"},
		{`{}`, `{type: Pod, max: {memory: 512Mi}}`, "512Mi", "512Mi"},
		{`{}`, `{type: Pod, min: {memory: 3Gi}}`, "3Gi", "3Gi"},
		{`{limits: {memory: 8Gi}}`, `{type: Container, maxLimitRequestRatio: {memory: 2}}`, "4Gi", "8Gi"},
		{`{}`, `{type: PersistentVolumeClaim, max: {memory: 1}}`, "1Gi", "2Gi"},
	} {
		var limitRange corev1.LimitRange
		if err := yaml.UnmarshalStrict([]byte(`spec: {limits: [`+test.rule+`]}`), &limitRange); err != nil {
			t.Fatal(err)
		}
		got := podResources(parseSpec(t, `pod: {resources: `+test.asked+`}`).Pod.Resources, defaults, []corev1.LimitRange{limitRange})
		if request, limit := got.Requests.Memory().String(), got.Limits.Memory().String(); request != test.request || limit != test.limit {
			t.Errorf("%+v: got %s and %s", test, request, limit)
		}
	}
}

func TestALargerLimitAllowsForTheUnreadData(t *testing.T) {
	reading := func(percent int32) *v1alpha1.Progress {
		return &v1alpha1.Progress{Stage: v1alpha1.StageReading, Percent: &percent}
	}
	for at, want := range map[*v1alpha1.Progress]string{
		nil: "4Gi", reading(0): "4Gi", reading(90): "4Gi", reading(25): "16Gi", reading(1): "32Gi",
		{Stage: v1alpha1.StageSearching, Percent: new(int32(25))}: "4Gi",
	} {
		if got := largerLimit(resource.MustParse("2Gi"), at).String(); got != want {
			t.Errorf("at %+v: got %s, want %s", at, got, want)
		}
	}
}
