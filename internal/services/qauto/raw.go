package qauto

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"qauto-mcp/internal/models"
)

// Exchange is a raw request as it was sent, and its answer. It holds secrets.
type Exchange struct {
	Method, URL string
	// SID is the session that was sent, if any.
	SID        string
	Sent, Got  Message
	StatusCode int
}

// Message is the headers and the body of a request or an answer.
type Message struct {
	Header http.Header
	Body   string
}

// Raw sends a request as it is given. Every answer is a result, whatever its status.
func (c *Client) Raw(ctx context.Context, method, path string, message Message) (Exchange, error) {
	path, err := confine(path)
	if err != nil {
		return Exchange{}, err
	}
	req := request{method: method, path: path, given: message.Header, harmless: method == http.MethodGet, raw: true}
	if message.Body != "" {
		req.body = []byte(message.Body)
	}
	var res response
	err = c.authorize(ctx, func(sid string) (err error) {
		req.sid, req.account, req.change = sid, c.account, c.changeHeader(req)
		res, err = c.send(ctx, req)
		return err
	})
	if err != nil {
		return Exchange{}, c.noAnswer(req, err)
	}
	c.noteChange(res)
	return Exchange{
		Method: method, URL: c.BaseURL.String() + path, SID: req.sid, StatusCode: res.status,
		Sent: Message{req.header(), message.Body}, Got: Message{res.header, string(res.body)},
	}, nil
}

// NewSID returns what the answer sets the session's cookie to, if it sets it. A logout sets it to nothing.
func (e Exchange) NewSID() (sid string, set bool) { return sidIn(e.Got.Header) }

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
