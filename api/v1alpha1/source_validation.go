package v1alpha1

import (
	"errors"
	"slices"
	"strings"
)

const (
	// MaxInline is the most bytes in an inline source.
	MaxInline = 128 << 10

	httpURL = `^https?://[^/?#@]+([/?#].*)?$`
)

func (s *Source) validate(field string) error {
	chosen := count(s.Inline != "", s.ConfigMap != nil, s.Volume != nil, s.HTTP != nil, s.S3 != nil, s.GCS != nil, s.Azure != nil, s.Postgres != nil)
	return errors.Join(
		refuse(chosen != 1, "`%s` needs exactly one of inline, configMap, volume, http, s3, gcs, azure and postgres", field),
		refuse(len(s.Inline) > MaxInline, "`%s.inline` holds at most 128 KiB: use a configMap or a volume for more", field),
		refuse(s.ConfigMap != nil && (s.ConfigMap.Name == "" || !matches(`^[-._a-zA-Z0-9]+$`, s.ConfigMap.Key)),
			"`%s.configMap` needs a name, and a key of letters, digits, '-', '_' and '.'", field),
		refuse(s.HTTP != nil && !matches(httpURL, s.HTTP.URL),
			"`%s.http.url` must start with http:// or https:// and a host; credentials belong in a Secret", field),
		refuse(s.Postgres != nil && (s.Postgres.SecretName == "" || s.Postgres.Query == ""),
			"`%s.postgres` needs secretName and query", field),
		s.Volume.validate(field), validateStores(field, s.S3, s.GCS, s.Azure),
	)
}

func (v *VolumePath) validate(field string) error {
	if v == nil {
		return nil
	}
	return errors.Join(
		refuse(v.ClaimName == "", "`%s.volume.claimName` is required", field),
		refuse(strings.HasPrefix(v.Path, "/") || strings.Contains("/"+v.Path+"/", "/../"),
			"`%s.volume.path` must be relative to the volume's root, without '..'", field),
	)
}

// validateStores checks those of the places in object stores that are set.
func validateStores(field string, s3 *S3Location, gcs *GCSLocation, azure *AzureLocation) (err error) {
	check := func(name, scheme, url string, endpoint Endpoint) {
		err = errors.Join(err,
			refuse(!matches(`^`+scheme+`://[^/?#@]+(/.*)?$`, url), "`%s.%s.url` must have the form %s://bucket/path", field, name, scheme),
			refuse(endpoint != "" && !matches(httpURL, string(endpoint)),
				"`%s.%s.endpoint` must start with http:// or https:// and a host; credentials belong in a Secret", field, name))
	}
	if s3 != nil {
		check("s3", "s3", s3.URL, s3.Endpoint)
	}
	if gcs != nil {
		check("gcs", "gs", gcs.URL, gcs.Endpoint)
	}
	if azure != nil {
		check("azure", "az", azure.URL, azure.Endpoint)
		err = errors.Join(err, refuse(!matches(`^[a-z0-9]{3,24}$`, azure.Account), "`%s.azure.account` must have 3 to 24 small letters and digits", field))
	}
	return err
}

func count(conditions ...bool) int {
	return len(slices.DeleteFunc(conditions, func(holds bool) bool { return !holds }))
}

func (o *Output) validate(shards int32) error {
	if o == nil {
		return nil
	}
	unknown := func(format string) bool {
		return !slices.Contains([]string{"CSV", "JSON", "HTML", "SPMF", "Parquet"}, format)
	}
	places := count(o.S3 != nil, o.GCS != nil, o.Azure != nil, o.Volume != nil)
	return errors.Join(
		refuse(places > 1 || places == 0 && o.Postgres == nil, "`output` needs exactly one of s3, gcs, azure and volume, or postgres, or both"),
		refuse(places == 0 && o.Latest != "", "`output.latest` needs a place for files"),
		refuse(places == 0 && shards > 1, "with `shards`, `output` needs a place for files, where the shards leave their parts"),
		refuse(o.Latest != "" && !matches(`^[A-Za-z0-9][-._A-Za-z0-9]{0,99}$`, o.Latest),
			"`output.latest` must be a name such as bundles, of letters, digits, '-', '_' and '.'"),
		refuse(o.Postgres != nil && (o.Postgres.SecretName == "" || !matches(`^([A-Za-z_]\w{0,62}[.])?[A-Za-z_]\w{0,62}$`, o.Postgres.Table)),
			"`output.postgres` needs secretName, and a table such as analytics.bundles"),
		refuse(o.Formats != nil && len(o.Formats) == 0 || repeats(o.Formats) || slices.ContainsFunc(o.Formats, unknown),
			"`output.formats` must list one or more of CSV, JSON, HTML, SPMF and Parquet, each once"),
		o.Volume.validate("output"), validateStores("output", o.S3, o.GCS, o.Azure),
	)
}
