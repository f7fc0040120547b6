// Package bucket connects to S3 and compatible stores, for the source and the output alike. It
// hides the search for credentials and the region, and the SDK's errors.
package bucket

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/credentials/ec2rolecreds"
	"github.com/aws/aws-sdk-go-v2/credentials/endpointcreds"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/logging"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/remote"
	"paydirt.dev/paydirt/miner/source"
)

// A Location is the one of package source/s3.
type Location struct{ URL, Endpoint, Region string }

// A Use says which kinds of fault a bucket's errors have.
type Use struct {
	Verb                 string
	Refused, Unavailable fault.Kind
}

// A Bucket is a client and a place in one bucket.
type Bucket struct {
	Client *s3.Client
	Name   string
	// Path is the part of the URL after the bucket's name and its slash.
	Path      string
	use       Use
	anonymous bool
}

// Connect prepares a client. Keys come from the secret or else the SDK's default chain. Where
// there are none, requests go unsigned, as a public bucket allows.
func Connect(ctx context.Context, at Location, secret source.Secret, use Use) (*Bucket, error) {
	b := &Bucket{use: use}
	if err := b.parse(at); err != nil {
		return nil, err
	}
	transport, err := remote.Transport(secret)
	if err != nil {
		return nil, err
	}
	settings, err := b.settings(ctx, at.Region, secret)
	if err != nil {
		return nil, err
	}
	b.Client = s3.NewFromConfig(settings, func(o *s3.Options) {
		o.HTTPClient = &http.Client{
			Transport:     transport,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		}
		if at.Endpoint != "" {
			o.BaseEndpoint = &at.Endpoint
		}
		if o.BaseEndpoint != nil {
			// Other stores seldom have a host name for each bucket, and some refuse trailing checksums.
			o.UsePathStyle, o.RequestChecksumCalculation = true, aws.RequestChecksumCalculationWhenRequired
		}
		o.Retryer = retry.NewStandard(retryOptions)
		o.Logger = logging.Nop{}
	})
	if at.Region == "" {
		if err := b.findRegion(ctx); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// parse quotes nothing in its errors, since what is wrong with a URL is often a credential in it.
// It is not url.Parse, for which the ? of a glob and the % of a key mean something else.
func (b *Bucket) parse(at Location) error {
	rest, isS3 := strings.CutPrefix(at.URL, "s3://")
	b.Name, b.Path, _ = strings.Cut(rest, "/")
	const nameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_"
	_, afterMark, _ := strings.Cut(b.Path, "?")
	afterMark, _, _ = strings.Cut(afterMark, "/")
	if !isS3 || b.Name == "" || strings.Trim(b.Name, nameCharacters) != "" || strings.Contains(afterMark, "=") {
		return fault.InvalidSpec.Errorf("the S3 URL is not of the form s3://bucket/path, with no credentials or query string")
	}
	if at.Endpoint == "" {
		return nil
	}
	endpoint, err := url.Parse(at.Endpoint)
	if err != nil || endpoint.Scheme != "http" && endpoint.Scheme != "https" || endpoint.Host == "" || endpoint.User != nil || endpoint.RawQuery != "" {
		return fault.InvalidSpec.Errorf("endpoint (AWS_ENDPOINT_URL) is not of the form https://host:port, with no credentials or query string")
	}
	return nil
}

func (b *Bucket) settings(ctx context.Context, region string, secret source.Secret) (aws.Config, error) {
	// The chain has a client of its own, since it is meant to reach the addresses that ours refuses.
	identity := awshttp.NewBuildableClient().WithTransportOptions(func(t *http.Transport) { t.Proxy = remote.IdentityProxy })
	options := []func(*config.LoadOptions) error{
		config.WithRegion(region), config.WithDefaultRegion("us-east-1"), config.WithLogger(logging.Nop{}), config.WithHTTPClient(identity),
		config.WithEndpointCredentialOptions(func(o *endpointcreds.Options) { o.HTTPClient = identity }),
	}
	id, key := secret.Get(source.KeyAccessKeyID), secret.Get(source.KeySecretAccessKey)
	if id != "" && key != "" {
		keys := credentials.NewStaticCredentialsProvider(id, key, secret.Get(source.KeySessionToken))
		options = append(options, config.WithCredentialsProvider(keys))
	} else if id != "" || key != "" || len(secret) > 0 && secret.Get(source.KeyCA) == "" {
		return aws.Config{}, fault.InvalidSpec.Errorf("the Secret needs both of the keys %s and %s", source.KeyAccessKeyID, source.KeySecretAccessKey)
	}
	settings, err := config.LoadDefaultConfig(ctx, options...)
	if err != nil {
		return settings, fault.InvalidSpec.Errorf("the AWS settings cannot be read: %w", err)
	}
	if _, err = settings.Credentials.Retrieve(ctx); err == nil {
		return settings, nil
	}
	// The chain ends at the machine's own role, so only a failure there means that nothing is set up.
	if ctx.Err() != nil || !aws.IsCredentialsProvider(settings.Credentials, (*ec2rolecreds.Provider)(nil)) {
		return settings, b.explain(ctx, "cannot get AWS credentials for "+b.URL(b.Path), err)
	}
	b.anonymous, settings.Credentials = true, aws.AnonymousCredentials{}
	return settings, nil
}

func retryOptions(o *retry.StandardOptions) {
	o.MaxAttempts = remote.Attempts
	o.Backoff = retry.NewExponentialJitterBackoff(500 * time.Millisecond)
	verdict := retry.IsErrorRetryableFunc(func(err error) aws.Ternary {
		if remote.Refusal(err) != nil {
			return aws.FalseTernary
		}
		if remote.TransientStatus(Status(err)) {
			return aws.TrueTernary
		}
		return aws.UnknownTernary
	})
	o.Retryables = append([]retry.IsErrorRetryable{verdict}, o.Retryables...)
}

// findRegion asks the bucket where it is. S3 tells that even when it refuses the request.
func (b *Bucket) findRegion(ctx context.Context) error {
	var region string
	found, err := b.Client.HeadBucket(ctx, &s3.HeadBucketInput{Bucket: &b.Name})
	if err == nil {
		region = aws.ToString(found.BucketRegion)
	} else if answer, ok := errors.AsType[*awshttp.ResponseError](err); ok && answer.HTTPStatusCode() != 0 {
		region = answer.Response.Header.Get("X-Amz-Bucket-Region")
	} else {
		return b.Explain(ctx, b.Path, err)
	}
	b.Client = s3.New(b.Client.Options(), func(o *s3.Options) { o.Region = cmp.Or(region, o.Region) })
	return nil
}

// URL returns the address of the object with this key.
func (b *Bucket) URL(key string) string { return "s3://" + b.Name + "/" + key }

// Status returns the HTTP status of a request that failed, or 0 where there was no answer.
func Status(err error) int {
	if answer, ok := errors.AsType[*awshttp.ResponseError](err); ok {
		return answer.HTTPStatusCode()
	}
	return 0
}

// Explain turns the SDK's error for a key into a fault.
func (b *Bucket) Explain(ctx context.Context, key string, err error) error {
	return b.explain(ctx, "cannot "+b.use.Verb+" "+b.URL(key), err)
}

// explain gives a store's error code but not its message, which may quote the keys.
func (b *Bucket) explain(ctx context.Context, what string, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if refusal := remote.Refusal(err); refusal != nil {
		return b.use.Refused.Errorf("%s: %w", what, refusal)
	}
	status := Status(err)
	if status < http.StatusMultipleChoices {
		if inner, ok := errors.AsType[*url.Error](err); ok {
			err = inner.Err
		}
		return b.use.Unavailable.Errorf("%s: %s", what, err.Error())
	}
	code := http.StatusText(status)
	if answer, ok := errors.AsType[smithy.APIError](err); ok {
		code = answer.ErrorCode()
	}
	kind, hint := b.use.Refused, ""
	switch {
	case remote.TransientStatus(status) || code == "RequestTimeout":
		kind = b.use.Unavailable
	case status == http.StatusMovedPermanently || code == "AuthorizationHeaderMalformed":
		hint = "; check region (AWS_REGION)"
	case status == http.StatusForbidden && b.anonymous:
		hint = "; no credentials were found: set secretName (AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY), or use workload identity"
	}
	return kind.Errorf("%s: the store answered %d %.64s%s", what, status, code, hint)
}
