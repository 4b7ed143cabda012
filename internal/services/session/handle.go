package session

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"strings"

	"qauto-mcp/internal/models"
)

// sealer makes and opens handles. A handle is an encrypted sid and email, so the server stores nothing for it.
type sealer struct {
	cipher cipher.AEAD
	// backend is bound into each handle, so that a sid never goes to another QAuto than its own.
	backend []byte
}

func newSealer(secret, backend string) sealer {
	if secret == "" {
		secret = rand.Text()
	}
	key := sha256.Sum256([]byte(secret))
	// Neither can fail with a key of this size.
	block, _ := aes.NewCipher(key[:])
	aead, _ := cipher.NewGCMWithRandomNonce(block)
	return sealer{cipher: aead, backend: []byte(backend)}
}

// A cookie's value cannot hold a semicolon.
const handleSeparator = ";"

func (s sealer) seal(email, sid string) string {
	return models.HandlePrefix + base64.RawURLEncoding.EncodeToString(s.cipher.Seal(nil, nil, []byte(sid+handleSeparator+email), s.backend))
}

func (s sealer) open(handle string) models.Caller {
	if models.IsPlaceholder(handle) {
		return refusedHandle("The session argument is an unexpanded ${...} placeholder.", "Pass the data.session that signin returned.")
	}
	encoded, marked := strings.CutPrefix(handle, models.HandlePrefix)
	if sealed, err := base64.RawURLEncoding.Strict().DecodeString(encoded); marked && err == nil {
		if content, err := s.cipher.Open(nil, nil, sealed, s.backend); err == nil {
			sid, email, _ := strings.Cut(string(content), handleSeparator)
			return models.Caller{Account: email, SID: sid}
		}
	}
	return refusedHandle("The session handle is not valid: it was changed, or made before a restart or under another MCP_SECRET.", "Call signin for a new one.")
}

func refusedHandle(message, advice string) models.Caller {
	return models.Caller{Refusal: &models.Error{Code: models.NotSignedIn, Message: message, Advice: []string{advice}}}
}
