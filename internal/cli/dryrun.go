package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/internal/plan"
	"paydirt.dev/paydirt/miner/fault"
)

// The names of the objects that a printed job asks for.
const (
	dataClaim    = "data"
	resultsClaim = "results"
)

// maxPath is the longest path on a volume that a MiningJob takes.
const maxPath = 1024

// A dryRun turns the command line's files and URLs into a MiningJob's sources. It never copies a
// credential: those belong in a Secret.
type dryRun struct {
	stdin io.Reader
	// root is the folder that the claim stands for.
	root string
	// needs says what the job expects in its namespace.
	needs []string
}

// printJob prints the MiningJob that the flags stand for.
func (f *specFlags) printJob(ctx context.Context, terminal *console.Console) error {
	job := &v1alpha1.MiningJob{
		TypeMeta:   metav1.TypeMeta{APIVersion: v1alpha1.GroupVersion.String(), Kind: "MiningJob"},
		ObjectMeta: metav1.ObjectMeta{Name: "bundles"},
		Spec:       f.spec,
	}
	d := dryRun{stdin: terminal.In}
	if err := d.findRoot(f.files); err != nil {
		return err
	}
	for path, source := range job.Spec.Dataset.Sources() {
		if err := d.state(source, f.files[path]); err != nil {
			return fault.InvalidSpec.Errorf("--dry-run: %w", err)
		}
	}
	if job.Spec.K > v1alpha1.MaxKWithoutOutput {
		job.Spec.Output = &v1alpha1.Output{Volume: &v1alpha1.VolumePath{ClaimName: resultsClaim}}
		d.need("a claim %q, since so large a result does not fit in the cluster", resultsClaim)
	}
	job.Spec.Constraints.Include = distinct(job.Spec.Constraints.Include)
	if err := plan.Validate(&job.Spec); err != nil {
		return err
	}
	if data := &job.Spec.Dataset; data.Columns == nil && data.Format == "" {
		d.need("SPMF data, since no flag names a column")
	} else if data.Columns != nil && data.Format == "Baskets" {
		data.Columns = plan.BasketColumns(data)
	}
	return printYAML(ctx, terminal, job, d.needs)
}

func printYAML(ctx context.Context, terminal *console.Console, job *v1alpha1.MiningJob, notes []string, warnings ...string) error {
	text, err := yaml.Marshal(job)
	if err != nil {
		return err
	}
	return terminal.Print(ctx, notes, func(out io.Writer, _ int) error {
		_, err := out.Write(text)
		return err
	}, warnings...)
}

func (d *dryRun) need(format string, args ...any) {
	if note := "the job needs " + fmt.Sprintf(format, args...); !slices.Contains(d.needs, note) {
		d.needs = append(d.needs, note)
	}
}

// findRoot takes the working folder if it holds all local files, and else the nearest that does.
func (d *dryRun) findRoot(files map[string][]string) (err error) {
	var paths []string
	for _, args := range files {
		paths = append(paths, slices.DeleteFunc(slices.Clone(args), isRemote)...)
	}
	outside := func(path string) bool { return !filepath.IsLocal(d.relative(path)) }
	if d.root, err = os.Getwd(); err != nil || !slices.ContainsFunc(paths, outside) {
		return err
	}
	d.root, err = filepath.Abs(paths[0])
	for err == nil && d.root != filepath.Dir(d.root) {
		d.root = filepath.Dir(d.root)
		if info, err := os.Stat(d.root); err == nil && info.IsDir() && !slices.ContainsFunc(paths, outside) {
			break
		}
	}
	return err
}

func isRemote(arg string) bool { return arg == "-" || strings.Contains(arg, "://") }

// relative returns a path as seen from the root, or "" if there is no way to it.
func (d *dryRun) relative(path string) string {
	absolute, _ := filepath.Abs(path)
	relative, _ := filepath.Rel(d.root, absolute)
	return filepath.ToSlash(relative)
}

// state makes source name the place that args do.
func (d *dryRun) state(source *v1alpha1.Source, args []string) (err error) {
	args = distinct(args)
	switch {
	case !slices.ContainsFunc(args, isRemote):
		d.need("its files on a claim %q; to try it here: %s", dataClaim, shellLine("paydirt", "run", "-f", "FILE", "--claim", dataClaim+"="+d.root))
		source.Volume = &v1alpha1.VolumePath{ClaimName: dataClaim}
		source.Volume.Path, err = d.glob(args)
		return err
	case len(args) > 1:
		return errors.New("a MiningJob reads a table from one place: give one URL, or only files")
	case args[0] != "-":
		return d.stateURL(source, args[0])
	}
	// One byte more than fits lets the spec's own rule name the limit.
	data, err := io.ReadAll(io.LimitReader(d.stdin, v1alpha1.MaxInline+1))
	if source.Inline = string(data); len(data) <= v1alpha1.MaxInline && !utf8.Valid(data) {
		return errors.New("a manifest holds only text in UTF-8: save standard input as a file")
	}
	return err
}

// glob returns one path below the root that matches all of these files, folders and globs.
func (d *dryRun) glob(args []string) (string, error) {
	if len(args) == 1 {
		return d.relative(args[0]), nil
	}
	choices, literal := make([]string, len(args)), true
	for i, arg := range args {
		choices[i] = d.relative(arg)
		if _, err := os.Stat(arg); err == nil && strings.ContainsAny(choices[i], `*?[]{},\`) {
			literal = false
		}
	}
	glob := "{" + strings.Join(choices, ",") + "}"
	if len(glob) > maxPath || !literal {
		return "", fmt.Errorf("one path in a MiningJob can't list these %d files: name their folder, or a glob in quotes", len(args))
	}
	return glob, nil
}

func (d *dryRun) stateURL(source *v1alpha1.Source, address string) error {
	scheme, _, _ := strings.Cut(address, "://")
	switch scheme = strings.ToLower(scheme); scheme {
	case "http", "https":
		parsed, err := url.Parse(address)
		if err != nil {
			return errors.New("the URL is malformed")
		}
		source.HTTP = &v1alpha1.HTTPSource{}
		if parsed.User != nil || os.Getenv("PAYDIRT_HTTP_TOKEN")+os.Getenv("PAYDIRT_HTTP_USERNAME") != "" {
			source.HTTP.SecretName = d.secret("http", "bearerToken, or username and password")
		}
		if parsed.RawQuery != "" {
			d.needs = append(d.needs, "the URL keeps its query: if that holds a token, keep the manifest out of Git")
		}
		parsed.User = nil
		source.HTTP.URL = parsed.String()
	case "s3":
		source.S3 = &v1alpha1.S3Location{
			URL: address, Region: os.Getenv("AWS_REGION"),
			Endpoint:   v1alpha1.Endpoint(cmp.Or(os.Getenv("AWS_ENDPOINT_URL_S3"), os.Getenv("AWS_ENDPOINT_URL"))),
			SecretName: d.secret("s3", "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"),
		}
	case "gs":
		source.GCS = &v1alpha1.GCSLocation{URL: address, SecretName: d.secret("gcs", "a service account's key as key.json")}
	case "az":
		source.Azure = &v1alpha1.AzureLocation{
			URL: address, Account: os.Getenv("AZURE_STORAGE_ACCOUNT"),
			Endpoint:   v1alpha1.Endpoint(os.Getenv("AZURE_STORAGE_SERVICE_ENDPOINT")),
			SecretName: d.secret("azure", "AZURE_STORAGE_KEY"),
		}
	case "postgres", "postgresql":
		source.Postgres = cmp.Or(source.Postgres, &v1alpha1.PostgresSource{})
		source.Postgres.SecretName = d.secret("postgres", "uri")
	default:
		return fmt.Errorf("a MiningJob has no source for the URL scheme %q", scheme)
	}
	return nil
}

func (d *dryRun) secret(name v1alpha1.ObjectName, keys string) v1alpha1.ObjectName {
	d.need("a Secret %q with %s", name, keys)
	return name
}
