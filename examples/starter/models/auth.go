package models

// These schemas set no limit on a password, because the SDK quotes a value that it refuses. QAuto checks it.

// SignUpRequest is the input of signup, and the body of POST /auth/signup.
type SignUpRequest struct {
	Name           string `json:"name" jsonschema:"First name, of 2 to 20 Latin letters."`
	LastName       string `json:"lastName" jsonschema:"Last name, of 2 to 20 Latin letters."`
	Email          string `json:"email" jsonschema:"An email address that has no account yet."`
	Password       string `json:"password" jsonschema:"8 to 15 characters, with a digit, a capital and a small letter."`
	RepeatPassword string `json:"repeatPassword" jsonschema:"The same password again."`
}

// SignInRequest is the input of signin, and the body of POST /auth/signin.
type SignInRequest struct {
	Email    string `json:"email" jsonschema:"The account's email address."`
	Password string `json:"password" jsonschema:"The account's password."`
}

// Account is QAuto's answer to both.
type Account struct {
	UserID        int    `json:"userId" jsonschema:"The account's id."`
	DistanceUnits string `json:"distanceUnits" jsonschema:"The unit of every mileage in this account."`
}
