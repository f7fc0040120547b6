package cli

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	yamlstream "k8s.io/apimachinery/pkg/util/yaml"
	strictjson "sigs.k8s.io/json"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/miner/fault"
)

// maxManifest is far above what a cluster takes, and stops a data file given by mistake.
const maxManifest = 64 << 20

// A manifest holds those objects of some YAML or JSON files that a run can use. It passes over
// other kinds.
type manifest struct {
	jobs       []*v1alpha1.MiningJob
	configMaps []*corev1.ConfigMap
	secrets    []*corev1.Secret
	// kinds has the kind of each object, in use or not.
	kinds []string
}

func readManifest(files []string, stdin io.Reader) (*manifest, error) {
	m := &manifest{}
	for _, name := range files {
		if err := withFile(name, stdin, m.addStream); err != nil {
			return nil, fault.InvalidSpec.Errorf("%w", err)
		}
	}
	return m, nil
}

func (m *manifest) addStream(name string, stream io.Reader) error {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(stream, unicode.BOMOverride(transform.Nop)), maxManifest+1))
	if err != nil {
		return err
	}
	if len(text) > maxManifest {
		return fmt.Errorf("%s is over %d MiB, which no manifest is: for a data file, use paydirt mine", name, maxManifest>>20)
	}
	// YAML takes a lone CR for a line's end, but the reader that splits documents does not.
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	documents := yamlstream.NewYAMLReader(bufio.NewReader(bytes.NewReader(text)))
	for line := 1; ; {
		document, err := documents.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		objects, err := objectsOf(document)
		if err != nil {
			// With blank lines in front, the parser counts lines as the file does.
			_, err = objectsOf(append(bytes.Repeat([]byte{'\n'}, line-1), document...))
			return fmt.Errorf("%s: %w", name, err)
		}
		for _, object := range objects {
			if err := m.add(object); err != nil {
				return fmt.Errorf("%s, from line %d: %w", name, line, err)
			}
		}
		line += bytes.Count(document, []byte{'\n'}) + 1
	}
}

func (m *manifest) add(object []byte) error {
	if string(object) == "null" {
		return nil
	}
	var header metav1.TypeMeta
	if strictjson.UnmarshalCaseSensitivePreserveInts(object, &header) != nil || header.Kind == "" || header.APIVersion == "" {
		return errors.New("this is no Kubernetes object, which has an apiVersion and a kind: for a data file, use paydirt mine")
	}
	if ours := v1alpha1.GroupVersion.String(); strings.HasPrefix(header.Kind, "Mining") && header.APIVersion != ours {
		return fmt.Errorf("the apiVersion of a %s is %s, not %q", header.Kind, ours, header.APIVersion)
	}
	m.kinds = append(m.kinds, header.Kind)
	var err error
	switch header.Kind {
	case "MiningJob":
		m.jobs, err = appendDecoded(m.jobs, object)
	case "MiningSchedule":
		err = m.addSchedule(object)
	case "ConfigMap":
		m.configMaps, err = appendDecoded(m.configMaps, object)
	case "Secret":
		m.secrets, err = appendDecoded(m.secrets, object)
	case "List":
		err = m.addList(object)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", header.Kind, err)
	}
	return nil
}

// addSchedule adds the job that the schedule would start.
func (m *manifest) addSchedule(object []byte) error {
	var schedule v1alpha1.MiningSchedule
	if err := decode(object, &schedule); err != nil {
		return err
	}
	template := schedule.Spec.JobTemplate
	m.jobs = append(m.jobs, &v1alpha1.MiningJob{
		TypeMeta: metav1.TypeMeta{APIVersion: schedule.APIVersion, Kind: "MiningJob"},
		ObjectMeta: metav1.ObjectMeta{
			Name: schedule.Name, Namespace: schedule.Namespace,
			Labels: template.Metadata.Labels, Annotations: template.Metadata.Annotations,
		},
		Spec: template.Spec,
	})
	return nil
}

func (m *manifest) addList(object []byte) error {
	var list metav1.List
	if err := decode(object, &list); err != nil {
		return err
	}
	for _, item := range list.Items {
		if err := m.add(item.Raw); err != nil {
			return err
		}
	}
	return nil
}

func appendDecoded[T any](objects []*T, object []byte) ([]*T, error) {
	decoded := new(T)
	return append(objects, decoded), decode(object, decoded)
}

// job returns the job with this name or, for "", the only one.
func (m *manifest) job(name string) (*v1alpha1.MiningJob, error) {
	var names []string
	for _, job := range m.jobs {
		names = append(names, job.Name)
	}
	names = distinct(names)
	matches := slices.DeleteFunc(slices.Clone(m.jobs), func(job *v1alpha1.MiningJob) bool { return name != "" && job.Name != name })
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(m.kinds) == 0:
		return nil, fault.InvalidSpec.Errorf("the manifest is empty")
	case len(m.jobs) == 0:
		return nil, fault.InvalidSpec.Errorf("the manifest has no MiningJob or MiningSchedule: its kinds are %q", distinct(m.kinds))
	case len(matches) > 1 && (name != "" || len(names) == 1):
		return nil, fault.InvalidSpec.Errorf("the manifest has %d jobs named %q", len(matches), matches[0].Name)
	default:
		return nil, fault.InvalidSpec.Errorf("set --name to one of the manifest's jobs: %s", strings.Join(names, ", "))
	}
}

func distinct(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

// lookUp returns the object that a job in namespace would get once all are applied in order. An
// object with no namespace goes wherever the others do.
func lookUp[T metav1.Object](objects []T, namespace, name string) (found T, ok bool) {
	for _, object := range slices.Backward(objects) {
		if in := object.GetNamespace(); object.GetName() == name && (in == namespace || in == "" || namespace == "") {
			return object, true
		}
	}
	return found, false
}
