package qauto

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"qauto-mcp/internal/models"
)

// Raw sends a request as it is given, and returns the status and body that QAuto answers.
func (c *Client) Raw(ctx context.Context, raw models.RawRequest) (models.RawReply, error) {
	path, err := confine(raw.Path)
	if err != nil {
		return models.RawReply{}, err
	}
	req := request{method: string(raw.Method), path: path, harmless: raw.Method == http.MethodGet, raw: true}
	if raw.Body != "" {
		req.body = []byte(raw.Body)
	}
	var reply models.RawReply
	err = c.authorize(ctx, func(sid string) error {
		req.sid, req.account, req.change = sid, c.account, c.changeHeader(req)
		res, err := c.send(ctx, req)
		if err != nil {
			return c.noAnswer(req, err)
		}
		c.noteChange(res)
		reply = models.RawReply{StatusCode: res.status, Body: req.withoutSecrets(string(res.body))}
		if res.status == http.StatusUnauthorized && sid != "" {
			return c.refusal(req, res) // so that an expired sid is renewed, as for any other call
		}
		return nil
	})
	return reply, err
}

// confine returns a path that cannot lead out of the base URL, however a server decodes it.
func confine(path string) (string, error) {
	refusal := models.Errorf(models.InvalidInput,
		"path must lie below /api, such as /cars or /expenses?page=2, with no host and no \"..\".")
	target, err := url.Parse(strings.ReplaceAll(path, " ", "%20"))
	if err != nil || target.Scheme != "" || target.Host != "" || target.User != nil {
		return "", refusal
	}
	// One more decoding catches %252e, which a proxy and the server behind it would each decode once.
	decoded, err := url.PathUnescape(target.Path)
	if err != nil {
		decoded = target.Path
	}
	if strings.Contains("/"+decoded, "/..") || strings.Contains(decoded, `\`) {
		return "", refusal
	}
	below := "/" + strings.TrimPrefix(target.EscapedPath(), "/")
	if strings.HasPrefix(below, "/api/") {
		below = strings.TrimPrefix(below, "/api")
	}
	if target.RawQuery != "" {
		below += "?" + target.RawQuery
	}
	return below, nil
}
