package bucket

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/credentials/ec2rolecreds"
	"github.com/aws/aws-sdk-go-v2/credentials/endpointcreds"
	"github.com/aws/aws-sdk-go-v2/feature/s3/transfermanager"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/logging"
	"github.com/aws/smithy-go/middleware"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/remote"
	"paydirt.dev/paydirt/miner/source"
)

// s3Driver is for S3 and the stores that are compatible with it.
type s3Driver struct {
	target
	settings aws.Config
	api      *s3.Client
}

func (d *s3Driver) variables() string {
	return source.KeyAccessKeyID + " and " + source.KeySecretAccessKey
}

// signIn takes the secret's keys, or else the SDK's default chain.
func (d *s3Driver) signIn(ctx context.Context) (found bool, err error) {
	// The chain has a client of its own, since it is meant to reach the addresses that ours refuses.
	identity := awshttp.NewBuildableClient().WithTransportOptions(func(t *http.Transport) { t.Proxy = remote.IdentityProxy })
	options := []func(*config.LoadOptions) error{
		config.WithRegion(d.Region), config.WithDefaultRegion("us-east-1"), config.WithLogger(logging.Nop{}), config.WithHTTPClient(identity),
		config.WithEndpointCredentialOptions(func(o *endpointcreds.Options) { o.HTTPClient = identity }),
	}
	id, key := d.secret.Get(source.KeyAccessKeyID), d.secret.Get(source.KeySecretAccessKey)
	if id != "" && key != "" {
		keys := credentials.NewStaticCredentialsProvider(id, key, d.secret.Get(source.KeySessionToken))
		options = append(options, config.WithCredentialsProvider(keys))
	} else if id != "" || key != "" || d.hasOtherKeys() {
		return false, fault.InvalidSpec.Errorf("the Secret needs both of the keys %s", d.variables())
	}
	if d.settings, err = config.LoadDefaultConfig(ctx, options...); err != nil {
		return false, fault.InvalidSpec.Errorf("the AWS settings cannot be read: %w", err)
	}
	// The chain ends at the machine's own role, so only a failure there means that nothing is set up.
	_, err = d.settings.Credentials.Retrieve(ctx)
	if err != nil && ctx.Err() == nil && aws.IsCredentialsProvider(d.settings.Credentials, (*ec2rolecreds.Provider)(nil)) {
		d.settings.Credentials = aws.AnonymousCredentials{}
		return false, nil
	}
	return true, err
}

// connect asks the bucket for its region, if need be. S3 tells that even when it refuses the request.
func (d *s3Driver) connect(ctx context.Context) error {
	d.api = s3.NewFromConfig(d.settings, func(o *s3.Options) {
		o.HTTPClient, o.Retryer, o.Logger = d.client, aws.NopRetryer{}, logging.Nop{}
		if o.BaseEndpoint = cmp.Or(optional(d.Endpoint), o.BaseEndpoint); o.BaseEndpoint != nil {
			// Other stores seldom have a host name for each bucket, and some refuse trailing checksums.
			o.UsePathStyle, o.RequestChecksumCalculation = true, aws.RequestChecksumCalculationWhenRequired
		}
		// The SDK would send and sign Accept-Encoding, which GCS and some proxies rewrite.
		o.APIOptions = append(o.APIOptions, func(stack *middleware.Stack) error {
			_, _ = stack.Finalize.Remove("DisableAcceptEncodingGzip")
			return nil
		})
	})
	if d.Region != "" {
		return nil
	}
	var region string
	found, err := d.api.HeadBucket(ctx, &s3.HeadBucketInput{Bucket: &d.bucket})
	if err == nil {
		region = value(found.BucketRegion)
	} else if answer, ok := errors.AsType[*awshttp.ResponseError](err); ok && answer.HTTPStatusCode() != 0 {
		region = answer.Response.Header.Get("X-Amz-Bucket-Region")
		if region == "" && remote.TransientStatus(answer.HTTPStatusCode()) {
			return err
		}
	} else {
		return err
	}
	d.api = s3.New(d.api.Options(), func(o *s3.Options) { o.Region = cmp.Or(region, o.Region) })
	return nil
}

func (d *s3Driver) stat(ctx context.Context, key string) (Object, error) {
	head, err := d.api.HeadObject(ctx, &s3.HeadObjectInput{Bucket: &d.bucket, Key: &key})
	if err != nil {
		return Object{}, err
	}
	return Object{key, value(head.ETag), value(head.ContentLength), value(head.LastModified), head.Metadata[stampKey]}, nil
}

func (d *s3Driver) list(ctx context.Context, q Query) (page Page, err error) {
	listed, err := d.api.ListObjectsV2(ctx, &s3.ListObjectsV2Input{
		Bucket: &d.bucket, Prefix: &q.Prefix, Delimiter: optional(q.Delimiter), ContinuationToken: optional(q.Token), MaxKeys: &q.Limit,
	})
	if err != nil {
		return page, err
	}
	for _, o := range listed.Contents {
		page.Objects = append(page.Objects, Object{Key: value(o.Key), Version: value(o.ETag), Size: value(o.Size), Modified: value(o.LastModified)})
	}
	for _, folder := range listed.CommonPrefixes {
		page.Folders = append(page.Folders, value(folder.Prefix))
	}
	if page.Next = value(listed.NextContinuationToken); !value(listed.IsTruncated) {
		page.Next = ""
	} else if page.Next == "" {
		err = fault.SourceRefused.Errorf("the store cuts its listings short, and gives no token to go on with")
	}
	return page, err
}

func (d *s3Driver) read(ctx context.Context, o Object, offset, end int64) (download, error) {
	got, err := d.api.GetObject(ctx, &s3.GetObjectInput{
		Bucket: &d.bucket, Key: &o.Key, IfMatch: optional(o.Version), Range: new(fmt.Sprintf("bytes=%d-%d", offset, end-1)),
	})
	if err != nil {
		return download{}, err
	}
	return download{got.Body, value(got.ETag), value(got.ContentRange), value(got.ContentLength)}, nil
}

func (d *s3Driver) write(ctx context.Context, u Upload, body io.Reader) error {
	input := &transfermanager.UploadObjectInput{Bucket: &d.bucket, Key: &u.Key, ContentType: &u.MediaType, Body: body}
	if u.Stamp != "" {
		input.Metadata = map[string]string{stampKey: u.Stamp}
	}
	if u.Over != nil {
		if input.IfMatch = optional(u.Over.Version); input.IfMatch == nil {
			input.IfNoneMatch = new("*")
		}
	}
	_, err := transfermanager.New(d.api, func(o *transfermanager.Options) {
		o.Concurrency, o.PartSizeBytes, o.MultipartUploadThreshold = partsAtOnce, partSize, partSize
		o.FailTimeout = 10 * time.Second
		o.RequestChecksumCalculation = d.api.Options().RequestChecksumCalculation
	}).UploadObject(ctx, input)
	return err
}

// rehearse uploads one part and drops the upload. Storing a part takes rights that starting does
// not, such as those to an encryption key.
func (d *s3Driver) rehearse(ctx context.Context, key string) error {
	upload, err := d.api.CreateMultipartUpload(ctx, &s3.CreateMultipartUploadInput{Bucket: &d.bucket, Key: &key})
	if err != nil {
		return err
	}
	_, err = d.api.UploadPart(ctx, &s3.UploadPartInput{
		Bucket: &d.bucket, Key: &key, UploadId: upload.UploadId, PartNumber: new(int32(1)), Body: strings.NewReader("\n"),
	}, func(o *s3.Options) { o.RequestChecksumCalculation = aws.RequestChecksumCalculationWhenRequired })
	// Without the right to drop it, an upload of one byte stays, unseen.
	_, _ = d.api.AbortMultipartUpload(ctx, &s3.AbortMultipartUploadInput{Bucket: &d.bucket, Key: &key, UploadId: upload.UploadId})
	return err
}

func (d *s3Driver) remove(ctx context.Context, key string) error {
	_, err := d.api.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: &d.bucket, Key: &key})
	return err
}

func (d *s3Driver) answer(err error) (answer answerError) {
	if response, ok := errors.AsType[*awshttp.ResponseError](err); ok {
		answer.status = response.HTTPStatusCode()
	}
	if coded, ok := errors.AsType[smithy.APIError](err); ok {
		answer.code = coded.ErrorCode()
	}
	// The SDK corrects its clock by the first answer.
	answer.transient = answer.code == "RequestTimeout" || answer.code == "RequestTimeTooSkewed" || answer.code == "SlowDown"
	if answer.status == http.StatusMovedPermanently || answer.code == "AuthorizationHeaderMalformed" {
		answer.hint = "check the region (AWS_REGION)"
	}
	return answer
}
