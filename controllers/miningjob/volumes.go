package miningjob

import (
	"fmt"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/pod/protocol"
)

// podVolumes gives a pod the objects that its spec names. The kubelet reads them, so the operator
// needs no right to.
type podVolumes struct {
	volumes []corev1.Volume
	mounts  []corev1.VolumeMount
}

func volumesOf(spec *v1alpha1.MiningJobSpec, s step) (v podVolumes) {
	// The output comes first, so that a claim which is also read is mounted writable.
	v.addNamedIn(reflect.ValueOf(spec.Output), false)
	if !s.task.Merge {
		v.addNamedIn(reflect.ValueOf(spec.Dataset), true)
	}
	return v
}

// addNamedIn mounts each claim, ConfigMap and Secret that a part of the spec names, however deep. So
// a new kind of source or table needs no code here.
func (v *podVolumes) addNamedIn(part reflect.Value, readOnly bool) {
	switch part = reflect.Indirect(part); part.Kind() {
	case reflect.Slice:
		for _, element := range part.Seq2() {
			v.addNamedIn(element, readOnly)
		}
	case reflect.Struct:
		v.addNamedBy(part, readOnly)
		for field, value := range part.Fields() {
			if field.IsExported() {
				v.addNamedIn(value, readOnly)
			}
		}
	}
}

func (v *podVolumes) addNamedBy(part reflect.Value, readOnly bool) {
	switch place := part.Interface().(type) {
	case v1alpha1.ConfigMapKey:
		name := string(place.Name)
		v.add(protocol.ConfigMapDir(name), true, corev1.VolumeSource{
			ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: name}},
		})
	case v1alpha1.VolumePath:
		name := string(place.ClaimName)
		v.add(protocol.ClaimDir(name), readOnly, corev1.VolumeSource{
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: name, ReadOnly: readOnly},
		})
	default:
		if name := part.FieldByName("SecretName"); name.IsValid() && !name.IsZero() {
			v.add(protocol.SecretDir(name.String()), true, corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: name.String()}})
		}
	}
}

// add mounts each folder once: a pod that lists one claim twice never starts.
func (v *podVolumes) add(dir string, readOnly bool, source corev1.VolumeSource) {
	if slices.ContainsFunc(v.mounts, func(mount corev1.VolumeMount) bool { return mount.MountPath == dir }) {
		return
	}
	name := fmt.Sprintf("paydirt-%d", len(v.volumes))
	v.volumes = append(v.volumes, corev1.Volume{Name: name, VolumeSource: source})
	v.mounts = append(v.mounts, corev1.VolumeMount{Name: name, MountPath: dir, ReadOnly: readOnly})
}

const (
	scratchDir = "/paydirt/scratch"
	// defaultScratch bounds a pod that has no limit on ephemeral-storage. Unlike such a limit, it sets
	// nothing aside, so a small job fits on any node.
	defaultScratch = 32 << 30
)

// addScratch gives the miner disk for data that does not fit in memory, and returns the variables that
// tell it where and how much. The miner stops short of the limit, so that it fails with a reason before
// the kubelet evicts it, and so that its log has room.
func (v *podVolumes) addScratch(limits corev1.ResourceList) []corev1.EnvVar {
	size, ok := limits[corev1.ResourceEphemeralStorage]
	if !ok {
		size = *resource.NewQuantity(defaultScratch, resource.BinarySI)
	}
	v.add(scratchDir, false, corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{SizeLimit: &size}})
	return []corev1.EnvVar{{Name: "TMPDIR", Value: scratchDir}, {Name: "PAYDIRT_SCRATCH_BYTES", Value: fmt.Sprint(size.Value() - size.Value()/20)}}
}
