package models

import (
	"crypto/rand"
	"strings"
	"unicode"
	"unicode/utf8"
)

type (
	// PersonName is a first or last name. Which characters it may hold is the backend's decision.
	PersonName string
	// Country is a country's name, as the user writes it.
	Country string
	// NewPassword is a password being chosen, so QAuto's rules apply to it.
	NewPassword string
)

// Length is QAuto's.
func (PersonName) Length() Range { return Range{2, 20} }

// Length is QAuto's.
func (Country) Length() Range { return Range{2, 20} }

// Length is QAuto's.
func (NewPassword) Length() Range { return Range{8, 15} }

// IsLatinLetter reports whether QAuto takes this character in a person's name.
func IsLatinLetter(r rune) bool { return r <= unicode.MaxASCII && unicode.IsLetter(r) }

// IsPrintable reports whether the logbook takes this character in a name.
// It includes the joiners that Persian words and some emoji are written with.
func IsPrintable(r rune) bool { return unicode.IsGraphic(r) || unicode.Is(unicode.Join_Control, r) }

// Strong reports whether the password has the length, digit, capital and small letter that QAuto asks for.
func (p NewPassword) Strong() bool {
	has := func(first, last rune) bool {
		return strings.ContainsFunc(string(p), func(r rune) bool { return first <= r && r <= last })
	}
	return FitsLength(p) && has('0', '9') && has('A', 'Z') && has('a', 'z')
}

// RandomPassword returns a Strong password with 60 random bits. It has no 0 or 1 to mistake for a letter.
func RandomPassword() NewPassword { return PasswordFrom(rand.Text()) }

// PasswordFrom makes a Strong password of the start of a secret in base32.
func PasswordFrom(secret string) NewPassword {
	return NewPassword("Qa7" + strings.ToLower(secret[:12]))
}

// FitsLength reports whether text has a number of characters that its own type allows.
func FitsLength[T interface {
	~string
	Sized
}](text T) bool {
	return text.Length().Contains(float64(utf8.RuneCountInString(string(text))))
}

// Credentials is the body of POST /auth/signin.
type Credentials struct {
	Email    string `json:"email"`
	Password string `json:"password"`
}

// SignUp is the body of POST /auth/signup.
type SignUp struct {
	Name           PersonName  `json:"name"`
	LastName       PersonName  `json:"lastName"`
	Email          string      `json:"email"`
	Password       NewPassword `json:"password"`
	RepeatPassword NewPassword `json:"repeatPassword"`
	// InviteCode is for a local garage with MCP_SIGNUP=code.
	InviteCode string `json:"inviteCode,omitempty"`
}

// The values of MCP_SIGNUP, which says who may make an account on the local garage.
const (
	SignUpOpen     = "open"
	SignUpClosed   = "closed"
	SignUpWithCode = "code"
)

// Validate checks what a schema cannot say.
func (s SignUp) Validate() error {
	switch {
	case !s.Password.Strong():
		return Errorf(InvalidInput, "password must be %s characters long, with a digit, a capital and a small letter.",
			s.Password.Length())
	case s.RepeatPassword != s.Password:
		return Errorf(InvalidInput, "repeatPassword does not match password. Give the same text, or leave it out.")
	}
	return nil
}
