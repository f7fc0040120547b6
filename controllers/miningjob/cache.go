package miningjob

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// CacheRules keeps the caches small: they hold only Paydirt's objects, and only the fields that the
// controllers read. A cached object must therefore never be written back.
func CacheRules() map[client.Object]cache.ByObject {
	labelled, _ := labels.NewRequirement(v1alpha1.LabelJobUID, selection.Exists, nil) // The key is a valid constant.
	ours := cache.ByObject{Label: labels.NewSelector().Add(*labelled), Transform: slim}
	rules := map[client.Object]cache.ByObject{
		&v1alpha1.MiningJob{}: {Transform: slim},
		&corev1.Pod{}:         ours,
		// Events have no labels, and a field selector has no "or". This one leaves out the frequent warnings.
		&corev1.Event{}: {
			Field:     fields.ParseSelectorOrDie("type=Warning,reason!=BackOff,reason!=Unhealthy,reason!=FailedScheduling,reason!=Failed"),
			Transform: slim,
		},
	}
	for _, kind := range childKinds() {
		rules[kind] = ours
	}
	return rules
}

func childKinds() []client.Object {
	return []client.Object{&batchv1.Job{}, &v1alpha1.MiningResult{}, &rbacv1.Role{}, &rbacv1.RoleBinding{}, &corev1.ServiceAccount{}}
}

// slim drops the fields that no controller reads.
func slim(object any) (any, error) {
	if object, ok := object.(client.Object); ok {
		object.SetManagedFields(nil)
		object.SetAnnotations(only(object.GetAnnotations(),
			batchv1.JobCompletionIndexAnnotation, annotationQueueing,
			v1alpha1.AnnotationSlot, v1alpha1.AnnotationRerun, v1alpha1.AnnotationBackfill, v1alpha1.AnnotationOutcome))
		object.SetLabels(only(object.GetLabels(), v1alpha1.LabelAttempt, v1alpha1.LabelSchedule, v1alpha1.LabelKueueQueue, v1alpha1.LabelKueuePriority))
	}
	switch object := object.(type) {
	case *v1alpha1.MiningJob:
		object.Status.DropLists()
	case *v1alpha1.MiningResult:
		object.Spec, object.Status.Border = v1alpha1.MiningResultSpec{}, nil
		if object.Status.Payload != nil {
			object.Status.Payload = []byte{} // Not nil, so it still shows that there is one.
		}
	case *batchv1.Job:
		object.Spec = batchv1.JobSpec{Suspend: object.Spec.Suspend}
	case *rbacv1.Role:
		object.Rules = nil
	case *rbacv1.RoleBinding:
		object.Subjects = nil
	case *corev1.Pod:
		slimPod(object)
	case *corev1.Event:
		slimEvent(object)
	}
	return object, nil
}

func slimPod(pod *corev1.Pod) {
	spec := corev1.PodSpec{NodeName: pod.Spec.NodeName}
	for _, container := range pod.Spec.Containers {
		spec.Containers = append(spec.Containers, corev1.Container{
			Name: container.Name, Resources: corev1.ResourceRequirements{Limits: container.Resources.Limits},
		})
	}
	pod.Spec, pod.Labels = spec, nil
	for i, container := range pod.Status.ContainerStatuses {
		pod.Status.ContainerStatuses[i] = corev1.ContainerStatus{Name: container.Name, Image: container.Image, State: container.State}
	}
}

// slimEvent leaves an Event of no interest with nothing but its identity.
func slimEvent(event *corev1.Event) {
	kept := corev1.Event{ObjectMeta: metav1.ObjectMeta{Name: event.Name, Namespace: event.Namespace, ResourceVersion: event.ResourceVersion}}
	if slices.Contains([]string{eventFailedCreate, eventFailedMount, eventFailedAttach, eventFailedSandbox}, event.Reason) {
		kept.InvolvedObject, kept.Reason, kept.Message, kept.LastTimestamp = event.InvolvedObject, event.Reason, event.Message, event.LastTimestamp
	}
	*event = kept
}

func only(all map[string]string, keys ...string) (kept map[string]string) {
	for _, key := range keys {
		if value, ok := all[key]; ok {
			if kept == nil {
				kept = map[string]string{}
			}
			kept[key] = value
		}
	}
	return kept
}
