//go:build e2e

package e2e

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
)

// claimName is the name of a scenario's PersistentVolumeClaim.
const claimName = "lake"

// A volume is a claim whose files a test reaches through a helper pod.
type volume struct{ s scenario }

func (s scenario) volume() volume {
	s.Helper()
	s.claim()

	// The helper has to be root to open the new folder to the miners' user.
	namespace := restrictedNamespace(s.namespace)
	s.patch(namespace, fmt.Sprintf(`metadata: {labels: {%s: baseline}}`, podSecurity))
	pod := &corev1.Pod{ObjectMeta: s.meta(claimName), Spec: corev1.PodSpec{
		SecurityContext: &corev1.PodSecurityContext{RunAsUser: new(int64(0))},
		Containers: []corev1.Container{{
			Name: "files", Image: helperImage, Args: []string{"/files"},
			VolumeMounts: []corev1.VolumeMount{{Name: "files", MountPath: "/files"}},
		}},
		Volumes: []corev1.Volume{{Name: "files", VolumeSource: corev1.VolumeSource{
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claimName},
		}}},
	}}
	// Admission learns of the label, and of the namespace's service account, with a delay.
	eventually(s, func() error { return cluster.Create(s.Context(), pod) })
	s.patch(namespace, fmt.Sprintf(`metadata: {labels: {%s: restricted}}`, podSecurity))

	v := volume{s}
	eventually(s, func() error { return v.request("GET", "").Do(s.Context()).Error() })
	return v
}

// claim binds the claim to a new folder.
func (s scenario) claim() { s.claimOf("/var/lib/paydirt-e2e/" + s.namespace) }

// claimOf binds the claim to a folder on one node, which needs no storage driver.
func (s scenario) claimOf(folder string) {
	s.Helper()
	var nodes corev1.NodeList
	must(s, cluster.List(s.Context(), &nodes))
	untainted := slices.IndexFunc(nodes.Items, func(node corev1.Node) bool { return len(node.Spec.Taints) == 0 })
	if untainted < 0 {
		s.Fatal("every node has a taint")
	}
	size := corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}
	modes := []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}
	s.createGlobal(&corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: s.namespace}, Spec: corev1.PersistentVolumeSpec{
		Capacity: size, AccessModes: modes,
		PersistentVolumeSource: corev1.PersistentVolumeSource{HostPath: &corev1.HostPathVolumeSource{
			Path: folder, Type: new(corev1.HostPathDirectoryOrCreate),
		}},
		NodeAffinity: &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
			MatchExpressions: []corev1.NodeSelectorRequirement{{
				Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpIn,
				Values: []string{nodes.Items[untainted].Labels[corev1.LabelHostname]},
			}},
		}}}},
	}})
	s.create(&corev1.PersistentVolumeClaim{ObjectMeta: s.meta(claimName), Spec: corev1.PersistentVolumeClaimSpec{
		VolumeName: s.namespace, StorageClassName: new(""), AccessModes: modes,
		Resources: corev1.VolumeResourceRequirements{Requests: size},
	}})
}

func (v volume) request(verb, path string) *rest.Request {
	return clientset.CoreV1().RESTClient().Verb(verb).
		Namespace(v.s.namespace).Resource("pods").Name(claimName + ":8080").SubResource("proxy").Suffix(path)
}

// put writes a file, and returns the piece of a spec that reads it.
func (v volume) put(path string, data []byte) string {
	v.s.Helper()
	must(v.s, v.request("PUT", path).Body(data).Do(v.s.Context()).Error())
	return fmt.Sprintf(`dataset: {source: {volume: {claimName: %s, path: %q}}}`, claimName, path)
}

func (v volume) get(path string) []byte {
	v.s.Helper()
	data, err := v.request("GET", path).DoRaw(v.s.Context())
	must(v.s, err)
	return data
}
