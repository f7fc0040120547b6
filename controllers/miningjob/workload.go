package miningjob

import (
	"maps"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/pod/protocol"
)

const (
	minerContainer = "miner"
	// imageUser is the Dockerfile's.
	imageUser = 65532
	// retries is how often a shard's pod is replaced. The Job controller waits 10 s before the first,
	// and twice as long after each further failure.
	retries = 4
)

// Miner is what the administrator decides about miner pods.
type Miner struct {
	Image       string
	PullPolicy  corev1.PullPolicy
	PullSecrets []corev1.LocalObjectReference
	// Env is added to the container's environment, as for a proxy.
	Env []corev1.EnvVar
	// Resources apply where a job sets none.
	Resources v1alpha1.Resources
}

// batchJob returns the Job of a step. It has no deadline, which would count time in a queue, and no
// TTL, which could remove it before its outcome is recorded.
func (m Miner) batchJob(job *v1alpha1.MiningJob, s step, resources corev1.ResourceRequirements) *batchv1.Job {
	pods := int32(len(s.results))
	batch := &batchv1.Job{ObjectMeta: childMeta(job, s.job), Spec: batchv1.JobSpec{
		CompletionMode: new(batchv1.IndexedCompletion),
		Completions:    &pods,
		Parallelism:    &pods,
		// With a limit for each index, a failed pod keeps its finalizer until it is replaced. A namespace
		// that is being deleted refuses the replacement, and so never goes.
		BackoffLimit:     new(retries * pods),
		PodFailurePolicy: failurePolicy(),
		Template:         m.podTemplate(job, s, resources),
	}}
	enqueue(batch, job)
	return batch
}

// failurePolicy ends the Job at a failure that would recur, and does not count a disruption as a try.
func failurePolicy() *batchv1.PodFailurePolicy {
	exitCode := func(code int32) *batchv1.PodFailurePolicyOnExitCodesRequirement {
		return &batchv1.PodFailurePolicyOnExitCodesRequirement{
			ContainerName: new(minerContainer), Operator: batchv1.PodFailurePolicyOnExitCodesOpIn, Values: []int32{code},
		}
	}
	return &batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{
		{Action: batchv1.PodFailurePolicyActionFailJob, OnExitCodes: exitCode(protocol.ExitFatal)},
		{Action: batchv1.PodFailurePolicyActionIgnore, OnExitCodes: exitCode(protocol.ExitInterrupted)},
		{Action: batchv1.PodFailurePolicyActionIgnore, OnPodConditions: []batchv1.PodFailurePolicyOnPodConditionsPattern{
			{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue},
		}},
	}}
}

// env adds the administrator's variables to the pod's own. It keeps the AWS SDK from taking the node's
// role, unless the administrator has set that variable.
func (m Miner) env(own []corev1.EnvVar) []corev1.EnvVar {
	noNodeRole := corev1.EnvVar{Name: "AWS_EC2_METADATA_DISABLED", Value: "true"}
	env := slices.Concat(m.Env, own)
	if !slices.ContainsFunc(env, func(v corev1.EnvVar) bool { return v.Name == noNodeRole.Name }) {
		env = append(env, noNodeRole)
	}
	return env
}

// podTemplate returns a pod that Pod Security admits as "restricted".
func (m Miner) podTemplate(job *v1alpha1.MiningJob, s step, resources corev1.ResourceRequirements) corev1.PodTemplateSpec {
	asked := job.Spec.Pod
	labels := map[string]string{}
	maps.Copy(labels, asked.Labels)
	maps.Copy(labels, childLabels(job))
	// A search that is interrupted starts over, so autoscalers should not move it to save a node.
	annotations := map[string]string{"karpenter.sh/do-not-disrupt": "true", "cluster-autoscaler.kubernetes.io/safe-to-evict": "false"}
	maps.Copy(annotations, asked.Annotations)
	if who := &asked.SecurityContext; who.RunAsGroup != nil && who.RunAsUser == nil {
		who.RunAsUser = new(int64(imageUser)) // Container runtimes refuse a group without a user.
	}
	volumes := volumesOf(&job.Spec, s)
	env := m.env(slices.Concat(s.task.Env(), volumes.addScratch(resources.Limits)))
	return corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: labels, Annotations: annotations},
		Spec: corev1.PodSpec{
			RestartPolicy:                corev1.RestartPolicyNever,
			ServiceAccountName:           serviceAccount(job),
			AutomountServiceAccountToken: new(true),
			EnableServiceLinks:           new(false),
			ImagePullSecrets:             m.PullSecrets,
			NodeSelector:                 asked.NodeSelector,
			Tolerations:                  asked.Tolerations,
			PriorityClassName:            string(asked.PriorityClassName),
			Volumes:                      volumes.volumes,
			SecurityContext: &corev1.PodSecurityContext{
				RunAsNonRoot:        new(true),
				RunAsUser:           asked.SecurityContext.RunAsUser,
				RunAsGroup:          asked.SecurityContext.RunAsGroup,
				FSGroup:             asked.SecurityContext.FSGroup,
				FSGroupChangePolicy: new(corev1.FSGroupChangeOnRootMismatch),
				SeccompProfile:      &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
			},
			Containers: []corev1.Container{{
				Name:            minerContainer,
				Image:           m.Image,
				ImagePullPolicy: m.PullPolicy,
				Args:            []string{protocol.Command},
				Env:             env,
				Resources:       resources,
				VolumeMounts:    volumes.mounts,
				SecurityContext: &corev1.SecurityContext{
					AllowPrivilegeEscalation: new(false),
					ReadOnlyRootFilesystem:   new(true),
					Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
				},
			}},
		},
	}
}
