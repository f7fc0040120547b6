package plan

import (
	"fmt"
	"time"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/miner/output"
	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/source"
	"paydirt.dev/paydirt/miner/source/postgres"
	"paydirt.dev/paydirt/miner/source/store"
	"paydirt.dev/paydirt/miner/source/web"
)

func open(in v1alpha1.Source, resolver Resolver) (source.Source, error) {
	switch {
	case in.ConfigMap != nil:
		return resolver.ConfigMap(string(in.ConfigMap.Name), in.ConfigMap.Key)
	case in.Volume != nil:
		root, err := resolver.Claim(string(in.Volume.ClaimName))
		return source.Folder(root, in.Volume.Path), err
	case in.HTTP != nil:
		keys, err := secret(in.HTTP.SecretName, resolver)
		return web.New(in.HTTP.URL, keys), err
	case in.S3 != nil || in.GCS != nil || in.Azure != nil:
		at, name := location(in.S3, in.GCS, in.Azure)
		keys, err := secret(name, resolver)
		return store.New(at, keys), err
	case in.Postgres != nil:
		keys, err := secret(in.Postgres.SecretName, resolver)
		return postgres.New(in.Postgres.Query, keys), err
	default:
		return source.Bytes("inline", []byte(in.Inline)), nil
	}
}

// Output returns where a valid spec.output asks for the result.
func Output(in *v1alpha1.Output, resolver Resolver) (target output.Target, err error) {
	if in.Postgres != nil {
		target.Table = &output.Table{Name: in.Postgres.Table}
		if target.Table.Secret, err = secret(in.Postgres.SecretName, resolver); err != nil {
			return target, err
		}
	}
	if !in.HasFiles() {
		return target, nil
	}
	target.Latest = in.Latest
	for _, name := range in.Formats {
		target.Formats = append(target.Formats, report.Format(name))
	}
	if in.Volume != nil {
		root, err := resolver.Claim(string(in.Volume.ClaimName))
		target.Files = output.Folder(root, in.Volume.Path)
		return target, err
	}
	at, name := location(in.S3, in.GCS, in.Azure)
	keys, err := secret(name, resolver)
	target.Files = output.Store(at, keys)
	return target, err
}

// OutputName returns the name, without an ending, of a run's files. A job's files sort by time.
// The run's id keeps apart those of jobs that share a name and a folder.
func OutputName(job string, start time.Time, run string) string {
	return fmt.Sprintf("%.140s-%s-%s", job, start.UTC().Format("20060102T150405Z"), run)
}

func secret(name v1alpha1.ObjectName, resolver Resolver) (source.Secret, error) {
	if name == "" {
		return nil, nil
	}
	return resolver.Secret(string(name))
}

// location returns the one of the places that is set, and the name of its Secret.
func location(s3 *v1alpha1.S3Location, gcs *v1alpha1.GCSLocation, azure *v1alpha1.AzureLocation) (store.Location, v1alpha1.ObjectName) {
	switch {
	case s3 != nil:
		return store.Location{URL: s3.URL, Endpoint: string(s3.Endpoint), Region: s3.Region}, s3.SecretName
	case gcs != nil:
		return store.Location{URL: gcs.URL, Endpoint: string(gcs.Endpoint)}, gcs.SecretName
	default:
		return store.Location{URL: azure.URL, Endpoint: string(azure.Endpoint), Account: azure.Account}, azure.SecretName
	}
}
