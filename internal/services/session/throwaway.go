package session

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"regexp"
	"strings"

	"qauto-mcp/internal/models"
)

var throwawayEmail = regexp.MustCompile(`^qa-[a-z2-7]{12}@example\.com$`)

// NewThrowaway returns the credentials for a test account that its maker can delete without them.
// lasting says that this holds after a restart too.
func (m *Manager) NewThrowaway(maker models.Caller) (credentials models.Credentials, lasting bool) {
	if m.options.Secret == "" {
		_ = m.options.ThrowawayKey.Make() // the account is still of use, and lasting tells of the failure
	}
	secret, lasting := m.throwawaySecret()
	email := "qa-" + strings.ToLower(rand.Text()[:12]) + "@example.com"
	return models.Credentials{Email: email, Password: m.throwawayPassword(secret, maker, email)}, lasting
}

// IsThrowaway reports whether an email looks like one of NewThrowaway's. Anyone can sign up with such an email.
func IsThrowaway(email string) bool { return throwawayEmail.MatchString(models.FoldEmail(email)) }

// AsThrowaway returns a caller who can sign in only if NewThrowaway gave this maker the email, and the account still
// has its first password.
func (m *Manager) AsThrowaway(ctx context.Context, maker models.Caller, email string) (models.Caller, error) {
	if m.options.Shared && (maker.Account != "" || maker.Refusal != nil) { // anyone can claim to be the maker
		if _, err := m.accountOf(ctx, maker); err != nil {
			return models.Caller{}, err
		}
	}
	email = models.FoldEmail(email)
	secret, _ := m.throwawaySecret()
	return models.Caller{Account: email, Password: m.throwawayPassword(secret, maker, email)}, nil
}

func (m *Manager) throwawaySecret() (secret string, lasting bool) {
	if m.options.Secret != "" {
		return m.options.Secret, true
	}
	if kept, ok := m.options.ThrowawayKey.Read(); ok {
		return kept, true
	}
	return m.processSecret, false
}

// throwawayPassword follows from the secret, so no password is stored and every replica knows it.
func (m *Manager) throwawayPassword(secret string, maker models.Caller, email string) string {
	if !m.options.Shared {
		maker = models.Caller{} // one person is behind all accounts here
	}
	mac := hmac.New(sha256.New, []byte(secret))
	fmt.Fprintf(mac, "throwaway %q %q %q", m.client.Backend().BaseURL, models.FoldEmail(maker.Account), email)
	return string(models.PasswordFrom(base32.StdEncoding.EncodeToString(mac.Sum(nil))))
}
