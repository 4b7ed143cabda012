package session

import (
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/seal"
)

// sealer makes and opens handles. A handle is an encrypted sid and email, so the server stores nothing for it.
type sealer struct {
	key seal.Key
	// backend is bound into each handle, so that a sid never goes to another QAuto than its own.
	backend string
}

func newSealer(secret, backend string) sealer {
	return sealer{key: seal.NewKey(secret), backend: backend}
}

// A cookie's value cannot hold a semicolon.
const handleSeparator = ";"

func (s sealer) seal(email, sid string) string {
	return models.HandlePrefix + s.key.Seal(s.backend, sid+handleSeparator+email)
}

func (s sealer) open(handle string) models.Caller {
	if models.IsPlaceholder(handle) {
		return refusedHandle("The session argument is an unexpanded ${...} placeholder.",
			"Pass the data.session that signin returned.")
	}
	encoded, marked := strings.CutPrefix(handle, models.HandlePrefix)
	if content, ok := s.key.Open(s.backend, encoded); marked && ok {
		sid, email, _ := strings.Cut(content, handleSeparator)
		return models.Caller{Account: email, SID: sid}
	}
	return refusedHandle(
		"The session handle is not valid: it was changed, or made before a restart or under another MCP_SECRET.",
		"Call signin for a new one.")
}

func refusedHandle(message, advice string) models.Caller {
	return models.Caller{
		Refusal: &models.Error{
			Code: models.NotSignedIn, Message: message, Advice: []models.Advice{{Tool: "signin", Text: advice}},
		},
	}
}
