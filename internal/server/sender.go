package server

import (
	"bytes"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
)

// Sender returns the account that an HTTP message names, and whether that is more than a claim.
// It neither parses the message nor asks QAuto, so it is cheap and works on a message that is cut short.
func (s *Server) Sender(header http.Header, message []byte) (account string, proved bool) {
	if s.App.OAuth != nil {
		if bearer, sent := s.App.OAuth.BearerOf(header); sent {
			return bearer.Account, bearer.Account != ""
		}
	}
	const mostTries, longestHandle = 8, 8 << 10
	extra := &mcp.RequestExtra{Header: header}
	for range mostTries { // a user's text may look like a handle too
		_, rest, found := bytes.Cut(message, []byte(models.HandlePrefix))
		if !found {
			break
		}
		end := max(0, bytes.IndexAny(rest[:min(len(rest), longestHandle)], `"\ `))
		if caller := s.identify(extra, models.HandlePrefix+string(rest[:end])); caller.Refusal == nil {
			return models.FoldEmail(caller.Account), true
		}
		message = rest
	}
	caller := s.identify(extra, "")
	return models.FoldEmail(caller.Account), s.App.Sessions.Proved(caller)
}
