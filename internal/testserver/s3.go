//go:build unix

package testserver

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"paydirt.dev/paydirt/miner/source"
)

// S3 is a SeaweedFS store with one empty bucket.
type S3 struct {
	Store
	client *s3.Client
}

// StartS3 runs weed from PATH, listening at ip.
func StartS3(t testing.TB, ip string) *S3 {
	t.Helper()
	dir, ports := t.TempDir(), freePorts(t, ip, 8)
	keys := func() source.Secret {
		return source.Secret{source.KeyAccessKeyID: rand.Text(), source.KeySecretAccessKey: rand.Text()}
	}
	s := &S3{Store: Store{Scheme: "s3", Endpoint: "http://" + net.JoinHostPort(ip, ports[0]), Bucket: "lake", Secret: keys(), ReadOnly: keys()}}
	identity := func(name string, secret source.Secret, actions string) string {
		return fmt.Sprintf(`{"name": %q, "credentials": [{"accessKey": %q, "secretKey": %q}], "actions": [%s]}`,
			name, secret[source.KeyAccessKeyID], secret[source.KeySecretAccessKey], actions)
	}
	identities := `{"identities": [` + identity("owner", s.Secret, `"Admin"`) + "," + identity("reader", s.ReadOnly, `"Read", "List"`) + "]}"
	must(t, os.WriteFile(filepath.Join(dir, "s3.json"), []byte(identities), 0o600))

	server := exec.Command(program(t, "weed", "seaweedfs from conda-forge"), "server", "-dir=.", "-ip="+ip, "-ip.bind="+ip,
		"-master.telemetry=false", "-master.peers=none", "-master.volumeSizeLimitMB=256", "-volume.max=32", "-volume.minFreeSpace=0",
		"-s3", "-s3.config=s3.json", "-s3.port.iceberg=0", "-s3.localSocket=s3.sock", "-filer.localSocket=filer.sock")
	for i, part := range []string{"s3", "master", "volume", "filer"} {
		server.Args = append(server.Args, "-"+part+".port="+ports[2*i], "-"+part+".port.grpc="+ports[2*i+1])
	}
	server.Dir = dir
	s.client = s3.New(s3.Options{
		BaseEndpoint: &s.Endpoint, Region: "us-east-1", UsePathStyle: true, RetryMaxAttempts: 1,
		Credentials: credentials.NewStaticCredentialsProvider(s.Secret[source.KeyAccessKeyID], s.Secret[source.KeySecretAccessKey], ""),
	})
	serve(t, server, os.Kill, func() error { return s.writable(t.Context()) })
	return s
}

// writable makes the bucket and tries it, since the store answers before it has a place for data.
func (s *S3) writable(ctx context.Context) error {
	_, _ = s.client.CreateBucket(ctx, &s3.CreateBucketInput{Bucket: &s.Bucket})
	if _, err := s.client.PutObject(ctx, &s3.PutObjectInput{Bucket: &s.Bucket, Key: new("ready"), Body: strings.NewReader("ready")}); err != nil {
		return err
	}
	_, err := s.client.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: &s.Bucket, Key: new("ready")})
	return err
}

// Keys returns the first thousand keys that start with prefix.
func (s *S3) Keys(t testing.TB, prefix string) []string {
	t.Helper()
	page, err := s.client.ListObjectsV2(t.Context(), &s3.ListObjectsV2Input{Bucket: &s.Bucket, Prefix: &prefix})
	must(t, err)
	var keys []string
	for _, object := range page.Contents {
		keys = append(keys, *object.Key)
	}
	return keys
}
