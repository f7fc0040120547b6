// Package protocol is what the controller and the miner pod agree on.
//
// The pod's environment holds only names that the controller makes up. All that a user wrote is in
// the spec of the first shard's MiningResult, because the kubelet expands $(VAR) in a container's
// arguments and environment, and Linux limits each of those strings to 128 KiB. The pod needs get
// and patch on the status of its run's MiningResults, and no other right.
package protocol

import (
	"fmt"
	"path"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Command is the argument that makes the manager's binary a miner.
const Command = "mine"

// A Task tells a pod which MiningResults are its run's, and which of them is its own.
type Task struct {
	Namespace string
	// Run is the start of the names of the run's MiningResults.
	Run string
	// Merge marks the one pod that joins the parts that shards have left in spec.output.
	Merge bool
	// MergeInPlace has the last shard to finish do that too, so that no further pod is needed.
	MergeInPlace bool
}

// ShardResult returns the name of a shard's MiningResult. A run without shards has shard 0 alone.
func (t Task) ShardResult(index int) string { return t.Run + "-" + strconv.Itoa(index) }

// MergeResult returns the name of the MiningResult that the merging pod writes.
func (t Task) MergeResult() string { return t.Run + "-merged" }

const (
	envNamespace    = "PAYDIRT_NAMESPACE"
	envRun          = "PAYDIRT_RUN"
	envMerge        = "PAYDIRT_MERGE"
	envMergeInPlace = "PAYDIRT_MERGE_IN_PLACE"
	envCores        = "PAYDIRT_CORES"
	envMemory       = "PAYDIRT_MEMORY_BYTES"
	// envIndex is set by the Job controller on the pods of an Indexed Job.
	envIndex = "JOB_COMPLETION_INDEX"
)

// Env returns the environment of the miner's container. The limits come from the downward API, so
// they include what a LimitRange or an autoscaler sets later.
func (t Task) Env() []corev1.EnvVar {
	limit := func(name string) *corev1.EnvVarSource {
		return &corev1.EnvVarSource{
			ResourceFieldRef: &corev1.ResourceFieldSelector{Resource: name, Divisor: resource.MustParse("1")},
		}
	}
	return []corev1.EnvVar{
		{Name: envNamespace, Value: t.Namespace},
		{Name: envRun, Value: t.Run},
		{Name: envMerge, Value: strconv.FormatBool(t.Merge)},
		{Name: envMergeInPlace, Value: strconv.FormatBool(t.MergeInPlace)},
		{Name: envCores, ValueFrom: limit("limits.cpu")},
		{Name: envMemory, ValueFrom: limit("limits.memory")},
	}
}

// An Assignment is a [Task] as one pod finds it in its environment.
type Assignment struct {
	Task
	// Index is the pod's shard.
	Index int
	// Cores and MemoryBytes are the container's limits, or the node's size where it has none.
	Cores       int
	MemoryBytes int64
}

// ReadAssignment reads the environment that [Task.Env] and the Job controller give a pod.
func ReadAssignment(getenv func(string) string) (Assignment, error) {
	a := Assignment{Task: Task{
		Namespace: getenv(envNamespace), Run: getenv(envRun), Merge: getenv(envMerge) == "true", MergeInPlace: getenv(envMergeInPlace) == "true",
	}}
	if a.Namespace == "" || a.Run == "" {
		return a, fmt.Errorf("%s and %s are not set: this command is for the pods that the operator starts", envNamespace, envRun)
	}
	for name, value := range map[string]any{envIndex: &a.Index, envCores: &a.Cores, envMemory: &a.MemoryBytes} {
		if _, err := fmt.Sscan(getenv(name), value); err != nil {
			return a, fmt.Errorf("%s is %q, not a number", name, getenv(name))
		}
	}
	return a, nil
}

// Result returns the name of the MiningResult that this pod writes.
func (a Assignment) Result() string {
	if a.Merge {
		return a.MergeResult()
	}
	return a.ShardResult(a.Index)
}

// ConfigMapDir returns where the whole ConfigMap called name is mounted.
func ConfigMapDir(name string) string { return path.Join("/paydirt/configmaps", name) }

// ClaimDir returns where the root of the claim called name is mounted.
func ClaimDir(name string) string { return path.Join("/paydirt/claims", name) }

// SecretDir returns where the whole Secret called name is mounted.
func SecretDir(name string) string { return path.Join("/paydirt/secrets", name) }

const (
	// MaxPayload is the size limit of one MiningResult's payload.
	MaxPayload = 1 << 20
	// MaxRunPayloads is the size limit of a run's payloads together.
	MaxRunPayloads = 4 << 20
	// MaxObject is the size limit of a whole MiningResult as JSON: etcd's default limit, less room for a
	// border and the server's own fields.
	MaxObject = 1536<<10 - 16<<10
)
