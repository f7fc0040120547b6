package output

import (
	"context"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/feature/s3/transfermanager"
	awss3 "github.com/aws/aws-sdk-go-v2/service/s3"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/bucket"
	"paydirt.dev/paydirt/miner/internal/remote"
	"paydirt.dev/paydirt/miner/source"
	"paydirt.dev/paydirt/miner/source/s3"
)

// S3 puts files under the folder that the URL's path names. Credentials are found as [s3.New] finds
// them. Locations are s3:// URLs.
func S3(at s3.Location, secret source.Secret) Destination {
	return &store{at: bucket.Location(at), secret: secret}
}

type store struct {
	at     bucket.Location
	secret source.Secret
	mutex  sync.Mutex
	bucket *bucket.Bucket
}

// within runs act on the key of the file called name, and gives its error a kind.
func (s *store) within(ctx context.Context, name string, act func(b *bucket.Bucket, key string) error) error {
	b, err := s.connect(ctx)
	if err != nil {
		return err
	}
	key := name
	if b.Path != "" {
		key = strings.TrimSuffix(b.Path, "/") + "/" + name
	}
	if err := act(b, key); err != nil {
		return b.Explain(ctx, key, err)
	}
	return nil
}

func (s *store) connect(ctx context.Context) (_ *bucket.Bucket, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.bucket == nil {
		use := bucket.Use{Verb: "use the output file", Refused: fault.OutputRefused, Unavailable: fault.OutputUnavailable}
		s.bucket, err = bucket.Connect(ctx, s.at, s.secret, use)
	}
	return s.bucket, err
}

// Check uploads one part and drops the upload. Storing a part takes rights that starting does not,
// such as those to an encryption key.
func (s *store) Check(ctx context.Context, name string) error {
	return s.within(ctx, name, func(b *bucket.Bucket, key string) error {
		upload, err := b.Client.CreateMultipartUpload(ctx, &awss3.CreateMultipartUploadInput{Bucket: &b.Name, Key: &key})
		if err != nil {
			return err
		}
		_, err = b.Client.UploadPart(ctx, &awss3.UploadPartInput{
			Bucket: &b.Name, Key: &key, UploadId: upload.UploadId, PartNumber: new(int32(1)), Body: strings.NewReader("\n"),
		}, func(o *awss3.Options) { o.RequestChecksumCalculation = aws.RequestChecksumCalculationWhenRequired })
		// Without the right to drop it, an upload of one byte stays, unseen.
		_, _ = b.Client.AbortMultipartUpload(ctx, &awss3.AbortMultipartUploadInput{Bucket: &b.Name, Key: &key, UploadId: upload.UploadId})
		return err
	})
}

func (s *store) Put(ctx context.Context, name, mediaType string, write func(io.Writer) error) (location string, err error) {
	err = s.within(ctx, name, func(b *bucket.Bucket, key string) error {
		location = b.URL(key)
		body, pipe := io.Pipe()
		var writer sync.WaitGroup
		writer.Go(func() { pipe.CloseWithError(write(pipe)) })
		defer writer.Wait()
		defer body.Close()
		_, err := transfermanager.New(b.Client, func(o *transfermanager.Options) {
			// Three parts are in memory at most, beside a result that may nearly fill the pod.
			o.Concurrency, o.PartSizeBytes, o.MultipartUploadThreshold = 2, 8<<20, 8<<20
			o.FailTimeout = 10 * time.Second
			o.RequestChecksumCalculation = b.Client.Options().RequestChecksumCalculation
		}).UploadObject(ctx, &transfermanager.UploadObjectInput{Bucket: &b.Name, Key: &key, ContentType: &mediaType, Body: body})
		return err
	})
	return location, err
}

func (s *store) Get(ctx context.Context, name string) (data []byte, err error) {
	err = s.within(ctx, name, func(b *bucket.Bucket, key string) error {
		body, err := remote.Download(ctx, "the download", func(ctx context.Context) (io.ReadCloser, error) {
			answer, err := b.Client.GetObject(ctx, &awss3.GetObjectInput{Bucket: &b.Name, Key: &key})
			if err != nil {
				return nil, err
			}
			return answer.Body, nil
		})
		if err != nil {
			return err
		}
		defer body.Close()
		data, err = io.ReadAll(body)
		return err
	})
	return data, err
}

func (s *store) Remove(ctx context.Context, name string) error {
	return s.within(ctx, name, func(b *bucket.Bucket, key string) error {
		_, err := b.Client.DeleteObject(ctx, &awss3.DeleteObjectInput{Bucket: &b.Name, Key: &key})
		return err
	})
}
