//go:build race

package localapi

import "golang.org/x/crypto/bcrypt"

// bcryptCost is low because the race detector, which no release has, makes bcrypt many times slower.
const bcryptCost = bcrypt.MinCost
