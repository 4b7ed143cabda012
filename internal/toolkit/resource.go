package toolkit

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/lists"
)

// ResourceSpec declares a resource. It is the same for every caller.
type ResourceSpec struct {
	// URI may end in one {variable}, which makes it a template.
	URI                                string
	Name, Title, Description, MIMEType string
	// Meta goes with the contents.
	Meta mcp.Meta
}

// Resource is a declaration with the function that gives its text.
type Resource struct {
	ResourceSpec
	// Read gets the value of the variable, if there is one.
	Read     func(variable string) (string, error)
	Complete Completers
}

// offersResource is false only for an app whose tools are all off.
func (k *Kit) offersResource(resource Resource) bool {
	users := lists.Filter(k.Tools, func(tool Tool) bool { return tool.App == resource.URI })
	return len(users) == 0 || slices.ContainsFunc(users, func(tool Tool) bool { return k.offers(tool.Spec) })
}

func (k *Kit) addResource(server *mcp.Server, resource Resource) {
	prefix, _, isTemplate := strings.Cut(resource.URI, "{")
	read := func(_ context.Context, request *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		variable := strings.TrimPrefix(request.Params.URI, prefix)
		if unescaped, err := url.PathUnescape(variable); err == nil {
			variable = unescaped
		}
		text, err := resource.Read(variable)
		if err != nil {
			return nil, k.protocolError(err)
		}
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{
			{URI: request.Params.URI, MIMEType: resource.MIMEType, Text: text, Meta: resource.Meta},
		}}, nil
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
