// Package services does the work. It knows QAuto, and nothing of MCP.
package services

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"
)

// errSessionEnded is QAuto's 401.
var errSessionEnded = errors.New("QAuto does not know this session; call signin")

// HTTPClient sends requests to QAuto's REST API.
type HTTPClient struct {
	baseURL string
	http    *http.Client
}

// NewHTTPClient returns a client for an address that ends in /api.
func NewHTTPClient(baseURL string) *HTTPClient {
	return &HTTPClient{baseURL: baseURL, http: &http.Client{
		Timeout: 30 * time.Second,
		// A redirect could take a password to another host.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Close ends the open connections.
func (c *HTTPClient) Close() { c.http.CloseIdleConnections() }

// send makes one request, and decodes the reply's data into result. It returns the sid that the reply sets, if any.
func (c *HTTPClient) send(ctx context.Context, sid, method, path string, body, result any) (newSID string, err error) {
	var encoded []byte
	if body != nil {
		if encoded, err = json.Marshal(body); err != nil {
			return "", err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.baseURL+path, bytes.NewReader(encoded))
	if err != nil {
		return "", err
	}
	request.Header.Set("Content-Type", "application/json")
	if sid != "" {
		request.AddCookie(&http.Cookie{Name: "sid", Value: sid})
	}
	response, err := c.http.Do(request)
	if err != nil {
		return "", fmt.Errorf("QAuto did not answer; check that it runs at QAUTO_BASE_URL: %w", err)
	}
	defer response.Body.Close()

	reply := struct{ Message, Data any }{Data: result}
	switch err := json.NewDecoder(response.Body).Decode(&reply); {
	case response.StatusCode == http.StatusUnauthorized:
		return "", errSessionEnded
	case err != nil:
		return "", fmt.Errorf("the reply %s is not what was expected of QAuto: %w", response.Status, err)
	case response.StatusCode >= http.StatusMultipleChoices:
		return "", fmt.Errorf("QAuto answered %d: %v", response.StatusCode, reply.Message)
	}
	for _, cookie := range response.Cookies() {
		if cookie.Name == "sid" {
			newSID = cookie.Value
		}
	}
	return newSID, nil
}
