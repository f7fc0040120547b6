package bucket

import (
	"context"
	"encoding/base64"
	"errors"
	"io"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/streaming"
	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/blob"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/blockblob"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/container"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/remote"
	"paydirt.dev/paydirt/miner/source"
)

// azureDriver is for Azure Blob Storage, with or without a hierarchical namespace.
type azureDriver struct {
	target
	// identity is nil where the secret has the credentials, or there are none.
	identity azcore.TokenCredential
	api      *container.Client
}

func (d *azureDriver) variables() string {
	return source.KeyAzureKey + " or " + source.KeyAzureSAS + ", or run az login"
}

func (d *azureDriver) signIn(ctx context.Context) (found bool, err error) {
	switch {
	case d.secret.Get(source.KeyAzureKey)+d.secret.Get(source.KeyAzureSAS)+d.secret.Get(source.KeyAzureConnection) != "":
		return true, nil
	case d.hasOtherKeys():
		return false, fault.InvalidSpec.Errorf("the Secret needs one of the keys %s, %s and %s", source.KeyAzureKey, source.KeyAzureSAS, source.KeyAzureConnection)
	case !d.isWithin(".blob.core.windows.net", ".blob.storage.azure.net", ".blob.core.usgovcloudapi.net", ".blob.core.chinacloudapi.cn"):
		return false, nil
	}
	// The SDK's default chain would go on to the node's managed identity.
	options := azcore.ClientOptions{Transport: remote.IdentityClient()}
	if os.Getenv("AZURE_FEDERATED_TOKEN_FILE") != "" {
		d.identity, err = azidentity.NewWorkloadIdentityCredential(&azidentity.WorkloadIdentityCredentialOptions{ClientOptions: options})
	} else if os.Getenv("AZURE_CLIENT_SECRET")+os.Getenv("AZURE_CLIENT_CERTIFICATE_PATH") != "" {
		d.identity, err = azidentity.NewEnvironmentCredential(&azidentity.EnvironmentCredentialOptions{ClientOptions: options})
	} else if _, missing := exec.LookPath("az"); missing == nil {
		d.identity, err = azidentity.NewAzureCLICredential(nil)
	} else {
		return false, nil
	}
	if err != nil {
		return false, fault.InvalidSpec.Errorf("the Azure settings cannot be used: %w", err)
	}
	_, err = d.identity.GetToken(ctx, policy.TokenRequestOptions{Scopes: []string{"https://storage.azure.com/.default"}})
	if _, loggedOut := d.identity.(*azidentity.AzureCLICredential); loggedOut && err != nil {
		d.identity = nil
		return false, nil
	}
	return true, err
}

func (d *azureDriver) connect(context.Context) (err error) {
	options := &container.ClientOptions{ClientOptions: azcore.ClientOptions{Transport: d.client, Retry: policy.RetryOptions{MaxRetries: -1}}}
	if connection := d.secret.Get(source.KeyAzureConnection); connection != "" {
		if d.api, err = container.NewClientFromConnectionString(connection, d.bucket, options); err != nil {
			return fault.InvalidSpec.Errorf("%s is not a connection string", source.KeyAzureConnection)
		}
		return nil
	}
	if !regexp.MustCompile(`^[a-z0-9]{3,24}$`).MatchString(d.Account) {
		return fault.InvalidSpec.Errorf("an az:// URL needs the name of its storage account (AZURE_STORAGE_ACCOUNT), in small letters and digits")
	}
	address := d.service() + "/" + d.bucket
	switch key, signature := d.secret.Get(source.KeyAzureKey), d.secret.Get(source.KeyAzureSAS); {
	case key != "":
		var shared *container.SharedKeyCredential
		if shared, err = container.NewSharedKeyCredential(d.Account, key); err == nil {
			d.api, err = container.NewClientWithSharedKeyCredential(address, shared, options)
		}
	case signature != "":
		if _, err = url.Parse(address + "?" + signature); err == nil {
			d.api, err = container.NewClientWithNoCredential(address+"?"+strings.TrimPrefix(signature, "?"), options)
		}
	case d.identity != nil:
		d.api, err = container.NewClient(address, d.identity, options)
	default:
		d.api, err = container.NewClientWithNoCredential(address, options)
	}
	if err != nil {
		return fault.InvalidSpec.Errorf("%s is not in base64, or %s is not a query string", source.KeyAzureKey, source.KeyAzureSAS)
	}
	return nil
}

// service returns the account's address. Azure has the account in the host's name, and emulators in the path.
func (d *azureDriver) service() string {
	endpoint := strings.TrimSuffix(d.Endpoint, "/")
	if endpoint == "" {
		return "https://" + d.Account + ".blob.core.windows.net"
	} else if strings.Contains(endpoint+"/", "/"+d.Account+"/") || strings.Contains(endpoint, "//"+d.Account+".") {
		return endpoint
	}
	return endpoint + "/" + d.Account
}

func (d *azureDriver) stat(ctx context.Context, key string) (Object, error) {
	found, err := d.api.NewBlobClient(key).GetProperties(ctx, nil)
	o := Object{Key: key, Version: string(value(found.ETag)), Size: value(found.ContentLength), Modified: value(found.LastModified)}
	for name, text := range found.Metadata {
		if strings.EqualFold(name, stampKey) {
			o.Stamp = value(text)
		}
	}
	return o, err
}

func (d *azureDriver) list(ctx context.Context, q Query) (page Page, err error) {
	var items []*container.BlobItem
	if q.Delimiter == "" {
		var listed container.ListBlobsFlatResponse
		listed, err = d.api.NewListBlobsFlatPager(
			&container.ListBlobsFlatOptions{Prefix: &q.Prefix, Marker: optional(q.Token), MaxResults: &q.Limit}).NextPage(ctx)
		items, page.Next = value(listed.Segment).BlobItems, value(listed.NextMarker)
	} else {
		var listed container.ListBlobsHierarchyResponse
		listed, err = d.api.NewListBlobsHierarchyPager(q.Delimiter,
			&container.ListBlobsHierarchyOptions{Prefix: &q.Prefix, Marker: optional(q.Token), MaxResults: &q.Limit}).NextPage(ctx)
		items, page.Next = value(listed.Segment).BlobItems, value(listed.NextMarker)
		for _, folder := range value(listed.Segment).BlobPrefixes {
			page.Folders = append(page.Folders, value(folder.Name))
		}
	}
	for _, item := range items {
		p := value(item.Properties)
		page.Objects = append(page.Objects, Object{Key: value(item.Name), Version: string(value(p.ETag)), Size: value(p.ContentLength), Modified: value(p.LastModified)})
	}
	return page, err
}

func (d *azureDriver) read(ctx context.Context, o Object, offset, end int64) (download, error) {
	got, err := d.api.NewBlobClient(o.Key).DownloadStream(ctx, &blob.DownloadStreamOptions{
		Range: blob.HTTPRange{Offset: offset, Count: end - offset}, AccessConditions: onlyIf(o.Version),
	})
	return download{got.Body, string(value(got.ETag)), value(got.ContentRange), value(got.ContentLength)}, err
}

// onlyIf asks that a blob have this version or, if that is empty, that there be none.
func onlyIf(version string) *blob.AccessConditions {
	conditions := &blob.ModifiedAccessConditions{IfMatch: new(azcore.ETag(version))}
	if version == "" {
		conditions = &blob.ModifiedAccessConditions{IfNoneMatch: new(azcore.ETagAny)}
	}
	return &blob.AccessConditions{ModifiedAccessConditions: conditions}
}

func (d *azureDriver) write(ctx context.Context, u Upload, body io.Reader) error {
	options := &blockblob.UploadStreamOptions{BlockSize: partSize, Concurrency: partsAtOnce, HTTPHeaders: &blob.HTTPHeaders{BlobContentType: &u.MediaType}}
	if u.Stamp != "" {
		options.Metadata = map[string]*string{stampKey: &u.Stamp}
	}
	if u.Over != nil {
		options.AccessConditions = onlyIf(u.Over.Version)
	}
	_, err := d.api.NewBlockBlobClient(u.Key).UploadStream(ctx, body, options)
	return err
}

// rehearse stages a block, which nobody sees and which the blob's real upload discards. All the
// blocks of a blob must have ids of one length, and the SDK's have 64 bytes.
func (d *azureDriver) rehearse(ctx context.Context, key string) error {
	id := base64.StdEncoding.EncodeToString(make([]byte, 64))
	_, err := d.api.NewBlockBlobClient(key).StageBlock(ctx, id, streaming.NopCloser(strings.NewReader("\n")), nil)
	return err
}

func (d *azureDriver) remove(ctx context.Context, key string) error {
	_, err := d.api.NewBlobClient(key).Delete(ctx, nil)
	return err
}

func (d *azureDriver) answer(err error) answerError {
	if denied, ok := errors.AsType[*azidentity.AuthenticationFailedError](err); ok && denied.RawResponse != nil {
		return answerError{status: denied.RawResponse.StatusCode, hint: "check the identity's client, tenant and federated credential"}
	}
	if response, ok := errors.AsType[*azcore.ResponseError](err); ok {
		// Another writer's upload discards the blocks of one that is under way.
		return answerError{status: response.StatusCode, code: response.ErrorCode, transient: response.ErrorCode == "InvalidBlockList"}
	}
	return answerError{}
}
