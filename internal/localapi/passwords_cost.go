//go:build !race

package localapi

const bcryptCost = 10
