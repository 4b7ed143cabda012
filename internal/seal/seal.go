// Package seal encrypts small values, so that a stranger can hold one but can neither read nor change it.
package seal

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
)

// Key seals and opens with AES-GCM.
type Key struct{ cipher cipher.AEAD }

// NewKey makes a key from a secret, which should be long and random.
func NewKey(secret string) Key {
	key := sha256.Sum256([]byte(secret))
	// Neither can fail with a key of this size.
	block, _ := aes.NewCipher(key[:])
	aead, _ := cipher.NewGCMWithRandomNonce(block)
	return Key{aead}
}

// Seal returns text that is safe in a URL. It opens only for the same purpose.
func (k Key) Seal(purpose, content string) string {
	return base64.RawURLEncoding.EncodeToString(k.cipher.Seal(nil, nil, []byte(content), []byte(purpose)))
}

// Open returns what was sealed with this key for this purpose.
func (k Key) Open(purpose, text string) (content string, ok bool) {
	sealed, err := base64.RawURLEncoding.Strict().DecodeString(text)
	if err != nil {
		return "", false
	}
	opened, err := k.cipher.Open(nil, nil, sealed, []byte(purpose))
	return string(opened), err == nil
}

// SealJSON seals a struct of plain fields.
func (k Key) SealJSON(purpose string, value any) string {
	content, _ := json.Marshal(value) // plain fields always encode
	return k.Seal(purpose, string(content))
}

// OpenJSON fills the struct that value points to.
func (k Key) OpenJSON(purpose, text string, value any) bool {
	content, ok := k.Open(purpose, text)
	return ok && json.Unmarshal([]byte(content), value) == nil
}
