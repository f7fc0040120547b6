package miningjob

import (
	"encoding/json"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"paydirt.dev/paydirt/api/v1alpha1"
)

func TestPodsLeaveTheNodesRoleAndAskToStay(t *testing.T) {
	const noNodeRole, karpenter = "AWS_EC2_METADATA_DISABLED", "karpenter.sh/do-not-disrupt"
	job := &v1alpha1.MiningJob{Status: v1alpha1.MiningJobStatus{Run: &v1alpha1.Run{}}}
	check := func(miner Miner, want string) {
		t.Helper()
		pod := miner.podTemplate(job, step{})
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

func TestDefaultResourcesGiveWay(t *testing.T) {
	parse := func(text string) (resources v1alpha1.Resources) {
		if err := yaml.UnmarshalStrict([]byte(text), &resources); err != nil {
			t.Fatal(err)
		}
		return resources
	}
	defaults := parse(`{requests: {memory: 1Gi}, limits: {memory: 2Gi}}`)
	for asked, want := range map[string]string{
		`{}`:                        `{"limits":{"memory":"2Gi"},"requests":{"memory":"1Gi"}}`,
		`{limits: {memory: 64Mi}}`:  `{"limits":{"memory":"64Mi"},"requests":{"memory":"64Mi"}}`,
		`{limits: {memory: 8Gi}}`:   `{"limits":{"memory":"8Gi"},"requests":{"memory":"1Gi"}}`,
		`{requests: {memory: 8Gi}}`: `{"limits":{"memory":"8Gi"},"requests":{"memory":"8Gi"}}`,
		`{requests: {cpu: 4}}`:      `{"limits":{"memory":"2Gi"},"requests":{"cpu":"4","memory":"1Gi"}}`,
	} {
		if got, _ := json.Marshal(withDefaults(parse(asked), defaults)); string(got) != want {
			t.Errorf("%s gives %s; want %s", asked, got, want)
		}
	}
}
