// Package config reads the settings. No other package looks at the environment.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/joho/godotenv"
)

// Config is every setting. The file .env.example explains them.
type Config struct {
	BaseURL         string
	Email, Password string
}

// Load reads the environment, and the .env beside the program: a host starts a server in a folder of its own choice.
func Load() (Config, error) {
	program, err := os.Executable()
	if err != nil {
		return Config{}, err
	}
	file := filepath.Join(filepath.Dir(program), ".env")
	if err := godotenv.Load(file); err != nil && !errors.Is(err, fs.ErrNotExist) {
		// The library's own error quotes the file, which holds a password.
		return Config{}, fmt.Errorf("cannot read %s; each line must be NAME=value", file)
	}
	return Config{
		BaseURL:  strings.TrimSuffix(cmp.Or(os.Getenv("QAUTO_BASE_URL"), "http://127.0.0.1:8080/api"), "/"),
		Email:    os.Getenv("QAUTO_EMAIL"),
		Password: os.Getenv("QAUTO_PASSWORD"),
	}, nil
}
