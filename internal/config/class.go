package config

import (
	"errors"
	"path"
	"strings"

	"qauto-mcp/internal/models"
)

// checkSignUp refuses half of the pair. A code that nobody is asked for would leave the server open without a sign of it.
func (c Config) checkSignUp() error {
	switch {
	case c.SignUp == models.SignUpWithCode && c.SignUpCode == "":
		return errors.New("MCP_SIGNUP=code needs MCP_SIGNUP_CODE; make one with: openssl rand -hex 6")
	case c.SignUpCode != "" && c.IsDefault("MCP_SIGNUP"):
		return errors.New("MCP_SIGNUP_CODE is set, but anyone can still sign up without it; set MCP_SIGNUP=code")
	}
	return nil
}

func (c Config) checkServeAPI() error {
	switch {
	case !c.ServeAPI || !c.HTTP:
		return nil
	case c.BaseURL != nil:
		return errors.New("MCP_SERVE_API=true serves the local garage, but QAUTO_BASE_URL names a remote one; unset one of the two")
	case c.ReadOnly:
		return errors.New("MCP_SERVE_API=true lets anyone with an account change it, but MCP_READ_ONLY is set; unset one of the two")
	case strings.HasPrefix(path.Clean(c.HTTPPath)+"/", "/api/"):
		return errors.New("MCP_SERVE_API=true takes every path under /api; choose another MCP_HTTP_PATH, such as /mcp")
	}
	return nil
}
