package toolkit

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// ResourceSpec declares a resource.
type ResourceSpec struct {
	// URI may end in one {variable}, which makes it a template.
	URI                                string
	Name, Title, Description, MIMEType string
	// Meta goes with the contents.
	Meta mcp.Meta
	// Toolset, if set, is the one that it is offered with.
	Toolset models.Toolset
}

// Resource is a declaration with the function that gives its contents.
type Resource struct {
	ResourceSpec
	// Read gets the value of the variable, if there is one. Its text is the same for every caller.
	Read func(variable string) (string, error)
	// ReadOwn takes the place of Read, for bytes that belong to an account.
	ReadOwn handler[string, Blob]
	// ReadApp takes the place of Read, for an MCP App. A host does not let it list the tools, so it is told of them.
	ReadApp  func(Offered) string
	Complete Completers
}

// Offered has the names of the arguments of each tool that is offered.
type Offered = map[string][]string

// Blob is the contents of a resource that is no text.
type Blob struct {
	MIMEType string
	Bytes    []byte
}

// ReadsOwnResource reports whether a request is for a resource that depends on who is calling.
func (k *Kit) ReadsOwnResource(request mcp.Request) bool {
	read, isRead := request.(*mcp.ReadResourceRequest)
	return isRead && read.Params != nil && slices.ContainsFunc(k.Resources, func(resource Resource) bool {
		prefix, _, _ := strings.Cut(resource.URI, "{")
		return resource.ReadOwn != nil && strings.HasPrefix(read.Params.URI, prefix)
	})
}

// offersResource is false if its toolset is off, and for an app whose tools are all off.
func (k *Kit) offersResource(resource Resource) bool {
	if !k.includes(resource.Toolset) {
		return false
	}
	users := lists.Filter(k.Tools, func(tool Tool) bool { return tool.App == resource.URI })
	return len(users) == 0 || slices.ContainsFunc(users, func(tool Tool) bool { return k.offers(tool.Spec) })
}

func (k *Kit) addResource(server *mcp.Server, resource Resource, offered Offered) {
	prefix, _, isTemplate := strings.Cut(resource.URI, "{")
	read := func(ctx context.Context, request *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		variable := strings.TrimPrefix(request.Params.URI, prefix)
		if unescaped, err := url.PathUnescape(variable); err == nil {
			variable = unescaped
		}
		contents := &mcp.ResourceContents{URI: request.Params.URI, MIMEType: resource.MIMEType, Meta: resource.Meta}
		var err error
		switch {
		case resource.ReadOwn != nil:
			var blob Blob
			blob, err = resource.ReadOwn(ctx, k.callerOf(ctx, request.Extra, arguments{}), variable)
			contents.MIMEType, contents.Blob = blob.MIMEType, blob.Bytes
		case resource.ReadApp != nil:
			contents.Text = resource.ReadApp(offered)
		default:
			contents.Text, err = resource.Read(variable)
		}
		if err != nil {
			return nil, k.protocolError(err)
		}
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{contents}}, nil
	}
	description := k.Describe(resource.Description)
	if isTemplate {
		server.AddResourceTemplate(&mcp.ResourceTemplate{
			URITemplate: resource.URI, MIMEType: resource.MIMEType,
			Name: resource.Name, Title: resource.Title, Description: description,
		}, read)
		return
	}
	server.AddResource(&mcp.Resource{
		URI: resource.URI, MIMEType: resource.MIMEType,
		Name: resource.Name, Title: resource.Title, Description: description,
	}, read)
}
