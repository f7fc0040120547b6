package protocol

import (
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/miner/payload"
)

// ErrNoPayload means that a MiningResult is gone, or has no payload.
var ErrNoPayload = errors.New("it is gone or holds no result")

// Payloads are those of one run, as they are stored.
type Payloads [][]byte

// Fetch returns the payloads of job's MiningResults with these names. get must not read from a cache
// that drops payloads.
func Fetch(job *v1alpha1.MiningJob, names []string, get func(types.NamespacedName, *v1alpha1.MiningResult) error) (Payloads, error) {
	var payloads Payloads
	for _, name := range names {
		var stored v1alpha1.MiningResult
		err := get(types.NamespacedName{Namespace: job.Namespace, Name: name}, &stored)
		if apierrors.IsNotFound(err) || err == nil && (stored.Status.Payload == nil || !metav1.IsControlledBy(&stored, job)) {
			err = ErrNoPayload
		}
		if err != nil {
			return nil, fmt.Errorf("reading MiningResult %s: %w", name, err)
		}
		payloads = append(payloads, stored.Status.Payload)
	}
	return payloads, nil
}

// Merge returns the result that the payloads hold together.
func (p Payloads) Merge() (*payload.Payload, error) {
	return payload.Merge(p, MaxPayload, MaxRunPayloads)
}
