package testkit

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// PDF returns a file of this size that begins as a PDF. Its other bytes follow from the seed, and do not compress.
func PDF(seed, size int) []byte {
	content := make([]byte, size)
	_, _ = io.ReadFull(rand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8)}), content) // it never fails
	copy(content, fmt.Sprintf("%%PDF-1.4\n%% %d\n", seed))
	return content
}

// Upload returns the arguments that attach these bytes to a record, such as Args{"costId": 7}.
func Upload(name string, content []byte, record Args) Args {
	args := Args{"name": name, "content": base64.StdEncoding.EncodeToString(content)}
	maps.Copy(args, record)
	return args
}

// ReadFile returns the bytes of an attached file.
func (c *Client) ReadFile(uri string) ([]byte, error) {
	result, err := c.ReadResource(c.t.Context(), &mcp.ReadResourceParams{URI: uri})
	if err != nil {
		return nil, err
	}
	return result.Contents[0].Blob, nil
}

// WantFile requires that an attached file has these bytes.
func (c *Client) WantFile(uri string, want []byte) {
	c.t.Helper()
	if got, err := c.ReadFile(uri); err != nil || !bytes.Equal(got, want) {
		c.t.Fatalf("%s has %d bytes, which are not the %d that were attached: %v", uri, len(got), len(want), err)
	}
}
