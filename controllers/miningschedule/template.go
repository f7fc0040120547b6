package miningschedule

import (
	"maps"
	"slices"
	"strings"
	"time"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/plan"
)

// validateTemplate finds now what would otherwise show only at the first slot.
func validateTemplate(template *v1alpha1.JobTemplate) error {
	problems := slices.Concat(
		metav1validation.ValidateLabels(template.Metadata.Labels, field.NewPath("metadata", "labels")),
		apivalidation.ValidateAnnotations(template.Metadata.Annotations, field.NewPath("metadata", "annotations")),
	)
	if len(problems) > 0 {
		// They come in a map's order, and a message that varies would be written again and again.
		return slices.MinFunc(problems, func(a, b *field.Error) int { return strings.Compare(a.Error(), b.Error()) })
	}
	return plan.Validate(&template.Spec)
}

// queueLabels are the only labels of a schedule's own that its jobs get. Others may be the tracking
// marks of a GitOps tool.
var queueLabels = []string{v1alpha1.LabelKueueQueue, v1alpha1.LabelKueuePriority}

// newJob returns the template's job for a slot.
func (p *pass) newJob(name string, slot time.Time) *v1alpha1.MiningJob {
	template := &p.schedule.Spec.JobTemplate
	job := &v1alpha1.MiningJob{
		ObjectMeta: metav1.ObjectMeta{
			Name: name, Namespace: p.schedule.Namespace,
			Labels: withoutOurs(template.Metadata.Labels), Annotations: withoutOurs(template.Metadata.Annotations),
		},
		Spec: p.jobSpec(slot),
	}
	for _, key := range queueLabels {
		if value, ok := p.schedule.Labels[key]; ok && job.Labels[key] == "" {
			metav1.SetMetaDataLabel(&job.ObjectMeta, key, value)
		}
	}
	p.own(job, slot)
	return job
}

// jobSpec returns the template's spec, with its window counted back from the slot.
func (p *pass) jobSpec(slot time.Time) v1alpha1.MiningJobSpec {
	spec := p.schedule.Spec.JobTemplate.Spec.DeepCopy()
	// At midnight in Paris, yesterday is Paris's yesterday, unless the job names another zone.
	if window := spec.Dataset.Window; window != nil && window.FollowsCalendar() && spec.Dataset.WindowZone() == "" {
		window.TimeZone = p.schedule.Spec.TimeZone
	}
	return *spec.Within(spec.LastSpan(slot))
}

// withoutOurs returns a copy of labels or annotations without those that only the operator may write.
func withoutOurs(marks map[string]string) map[string]string {
	marks = maps.Clone(marks)
	maps.DeleteFunc(marks, func(key, _ string) bool { return strings.HasPrefix(key, v1alpha1.GroupVersion.Group+"/") })
	return marks
}
