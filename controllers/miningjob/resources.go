package miningjob

import (
	"maps"
	"math"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// podResources fills in what asked leaves out. A namespace's LimitRanges go before the operator's
// defaults, and any default gives way where the pod would be refused for it.
func podResources(asked, defaults v1alpha1.Resources, ranges []corev1.LimitRange) corev1.ResourceRequirements {
	var rules []corev1.LimitRangeItem
	requests, limits := corev1.ResourceList{}, corev1.ResourceList{}
	maps.Copy(requests, defaults.Requests)
	maps.Copy(limits, defaults.Limits)
	for _, limitRange := range ranges {
		for _, rule := range limitRange.Spec.Limits {
			if rule.Type == corev1.LimitTypeContainer || rule.Type == corev1.LimitTypePod {
				rules = append(rules, rule)
				maps.Copy(requests, rule.DefaultRequest)
				maps.Copy(limits, rule.Default)
			}
		}
	}
	for _, rule := range rules {
		raise(requests, rule.Min)
		raise(limits, rule.Min)
		lower(limits, rule.Max)
	}
	raise(limits, asked.Requests)
	maps.Copy(limits, asked.Limits)
	for _, rule := range rules {
		for name, ratio := range rule.MaxLimitRequestRatio {
			limit := limits[name]
			least := math.Ceil(float64(limit.MilliValue()) / ratio.AsApproximateFloat64())
			if name != corev1.ResourceCPU {
				least = math.Ceil(least/1000) * 1000 // Whole bytes.
			}
			raise(requests, corev1.ResourceList{name: *resource.NewMilliQuantity(int64(least), limit.Format)})
		}
	}
	lower(requests, limits)
	maps.Copy(requests, asked.Requests)
	return corev1.ResourceRequirements{Requests: requests, Limits: limits}
}

// raise brings each amount that list has up to its bound, and lower brings it down.
func raise(list, bounds corev1.ResourceList) { moveTo(list, bounds, +1) }
func lower(list, bounds corev1.ResourceList) { moveTo(list, bounds, -1) }

func moveTo(list, bounds corev1.ResourceList, direction int) {
	for name, amount := range list {
		if bound, ok := bounds[name]; ok && bound.Cmp(amount) == direction {
			list[name] = bound
		}
	}
}
