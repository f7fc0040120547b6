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
	s3URL   = `^s3://[^/?#@]+(/.*)?$`
)

func (s *Source) validate(field string) error {
	set := []bool{s.Inline != "", s.ConfigMap != nil, s.Volume != nil, s.HTTP != nil, s.S3 != nil, s.Postgres != nil}
	chosen := len(slices.DeleteFunc(set, func(is bool) bool { return !is }))
	return errors.Join(
		refuse(chosen != 1, "%s needs exactly one of inline, configMap, volume, http, s3 and postgres", field),
		refuse(len(s.Inline) > MaxInline, "%s.inline holds at most 128 KiB: use a configMap or a volume for more", field),
		refuse(s.ConfigMap != nil && (s.ConfigMap.Name == "" || !matches(`^[-._a-zA-Z0-9]+$`, s.ConfigMap.Key)),
			"%s.configMap needs a name, and a key of letters, digits, '-', '_' and '.'", field),
		refuse(s.HTTP != nil && !matches(httpURL, s.HTTP.URL),
			"%s.http.url must start with http:// or https:// and a host; credentials belong in a Secret", field),
		refuse(s.Postgres != nil && (s.Postgres.SecretName == "" || s.Postgres.Query == ""),
			"%s.postgres needs secretName and query", field),
		s.Volume.validate(field), s.S3.validate(field),
	)
}

func (v *VolumePath) validate(field string) error {
	if v == nil {
		return nil
	}
	return errors.Join(
		refuse(v.ClaimName == "", "%s.volume.claimName is required", field),
		refuse(strings.HasPrefix(v.Path, "/") || strings.Contains("/"+v.Path+"/", "/../"),
			"%s.volume.path must be relative to the volume's root, without '..'", field),
	)
}

func (l *S3Location) validate(field string) error {
	if l == nil {
		return nil
	}
	return errors.Join(
		refuse(!matches(s3URL, l.URL), "%s.s3.url must have the form s3://bucket/path", field),
		refuse(l.Endpoint != "" && !matches(httpURL, l.Endpoint),
			"%s.s3.endpoint must start with http:// or https:// and a host; credentials belong in a Secret", field),
	)
}

func (o *Output) validate() error {
	if o == nil {
		return nil
	}
	unknown := func(format string) bool { return !slices.Contains([]string{"CSV", "JSON", "HTML", "SPMF"}, format) }
	return errors.Join(
		refuse((o.S3 == nil) == (o.Volume == nil), "output needs exactly one of s3 and volume"),
		refuse(o.Formats != nil && len(o.Formats) == 0 || repeats(o.Formats) || slices.ContainsFunc(o.Formats, unknown),
			"output.formats must list one or more of CSV, JSON, HTML and SPMF, each once"),
		o.Volume.validate("output"), o.S3.validate("output"),
	)
}
