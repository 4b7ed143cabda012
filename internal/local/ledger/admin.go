package ledger

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

// Admin manages accounts for whoever can open the database. No route leads here.
// A running server checks the session in the database on each request, so it needs no notice of what happens here.
type Admin struct{ ledger *Ledger }

// Admin returns the garage's Admin.
func (l *Ledger) Admin() Admin { return Admin{l} }

// Users returns every account. The built-in owner is left out while it has neither an email nor a car.
func (a Admin) Users(ctx context.Context) ([]models.User, error) {
	stored, err := a.ledger.db.Users(ctx)
	if err != nil {
		return nil, err
	}
	users := []models.User{}
	for _, account := range stored {
		user, err := a.describe(ctx, account)
		if err != nil {
			return nil, err
		}
		if account.Email != "" || user.Counts[models.CarKind] > 0 {
			users = append(users, user)
		}
	}
	return users, nil
}

func (a Admin) describe(ctx context.Context, account store.User) (user models.User, err error) {
	db, id := a.ledger.db, account.UserID
	user = models.User{ID: id, Email: nameOf(account), Owner: id == store.OwnerID}
	if user.Counts, err = db.Garage(id).CountRecords(ctx); err != nil {
		return user, err
	}
	if user.LastUse, err = db.LastUse(ctx, account.Access()); err != nil {
		return user, err
	}
	if user.Sharing, err = sharingOf(ctx, db.Reader, account.Access()); err != nil {
		return user, err
	}
	apps, err := db.ConnectedApps(ctx, id, a.ledger.now())
	slices.Sort(apps)
	user.Apps = slices.Compact(apps)
	return user, err
}

// Find returns the accounts of these emails, each once. It fails if any of them is missing.
func (a Admin) Find(ctx context.Context, emails ...string) (users []models.User, err error) {
	var missing []string
	for _, email := range distinct(emails) {
		account, found, err := a.account(ctx, email)
		if err != nil {
			return nil, err
		}
		if !found {
			missing = append(missing, email)
			continue
		}
		user, err := a.describe(ctx, account)
		if err != nil {
			return nil, err
		}
		users = append(users, user)
	}
	if missing != nil {
		return nil, models.Errorf(models.NotFound,
			"There is no account for %s, so nothing was changed. See: qauto-mcp users list", strings.Join(missing, ", "))
	}
	return users, nil
}

// account also knows the name that stands for the built-in owner.
func (a Admin) account(ctx context.Context, email string) (account store.User, found bool, err error) {
	if email != models.OwnerAccount {
		return a.ledger.db.UserByEmail(ctx, email)
	}
	account, err = a.ledger.db.Garage(store.OwnerID).User(ctx)
	return account, err == nil, err
}

// Add makes an account with a random password for each email, all or none.
// Emails that have an account are an error, unless skipExisting is set.
func (a Admin) Add(
	ctx context.Context, emails []string, skipExisting bool,
) (added []models.Credentials, existing []string, err error) {
	for _, email := range distinct(emails) {
		if !models.IsEmail(email) {
			return nil, nil, notAnEmail(email)
		}
		switch _, found, err := a.ledger.db.UserByEmail(ctx, email); {
		case err != nil:
			return nil, nil, err
		case found:
			existing = append(existing, email)
		default:
			added = append(added, models.Credentials{Email: email, Password: string(models.RandomPassword())})
		}
	}
	if existing != nil && !skipExisting {
		return nil, nil, models.Errorf(models.Refused,
			"There is an account for %s already, so none was made. To make only the others, add --skip-existing.",
			strings.Join(existing, ", "))
	}

	// Hashing is slow, so it is done before the transaction starts.
	users := make([]store.User, len(added))
	for i, credentials := range added {
		if users[i], err = a.newUser(ctx, credentials); err != nil {
			return nil, nil, err
		}
	}
	if err = a.ledger.db.AddUsers(ctx, users); errors.Is(err, store.ErrEmailTaken) {
		err = models.Errorf(models.Refused,
			"One of these emails has just signed up, so no account was made. Run the command again.")
	}
	return added, existing, err
}

func (a Admin) newUser(ctx context.Context, credentials models.Credentials) (store.User, error) {
	password := models.NewPassword(credentials.Password)
	return a.ledger.newUser(ctx,
		models.SignUp{Name: "New", LastName: "Driver", Email: credentials.Email, Password: password})
}

// Ensure makes valid credentials work. It adds the account, or gives an existing one this password.
// An account that has the password already keeps its sessions.
func (a Admin) Ensure(ctx context.Context, credentials models.Credentials) (replaced bool, err error) {
	credentials.Email = models.FoldEmail(credentials.Email)
	user, err := a.newUser(ctx, credentials)
	if err != nil {
		return false, err
	}
	// Adding comes first, so that two processes can start at the same moment.
	if err := a.ledger.db.AddUsers(ctx, []store.User{user}); !errors.Is(err, store.ErrEmailTaken) {
		return false, err
	}
	stored, _, err := a.ledger.db.UserByEmail(ctx, user.Email)
	if err != nil {
		return false, err
	}
	if same, err := a.ledger.hasher.matches(ctx, stored.PasswordHash, credentials.Password); same || err != nil {
		return false, err
	}
	return true, a.saveCredentials(ctx, stored.UserID, user.Email, user.PasswordHash)
}

// NewPassword gives an account a random password, and ends its sessions and grants.
func (a Admin) NewPassword(ctx context.Context, user models.User) (password string, err error) {
	if user.Email == models.OwnerAccount {
		return "", models.Errorf(models.Refused,
			"The built-in owner has no email to sign in with. Give it one: qauto-mcp users adopt EMAIL")
	}
	return a.setCredentials(ctx, user.ID, user.Email)
}

// Adopt gives the built-in owner an email and a random password. If it has them already, replace must be set.
func (a Admin) Adopt(ctx context.Context, email string, replace bool) (password string, err error) {
	if email = models.FoldEmail(strings.TrimSpace(email)); !models.IsEmail(email) {
		return "", notAnEmail(email)
	}
	owners, err := a.Find(ctx, models.OwnerAccount)
	if err != nil {
		return "", err
	}
	switch owner := owners[0]; {
	case owner.Email != models.OwnerAccount && !replace:
		return "", models.Errorf(models.Refused, "The owner already signs in as %s, so nothing was changed. "+
			"For a new password, run: qauto-mcp users passwd %[1]s. To replace the email too, add --replace.", owner.Email)
	case owner.Email == models.OwnerAccount && owner.Counts[models.CarKind] == 0:
		// Most commands make an empty garage at a path that has none, so this is likely not the one that was meant.
		return "", models.Errorf(models.Refused, "The owner of this garage has no car, so nothing was changed. "+
			"If your garage is elsewhere, name it with --database or QAUTO_DATABASE. Otherwise add a car first.")
	}
	password, err = a.setCredentials(ctx, store.OwnerID, email)
	if errors.Is(err, store.ErrEmailTaken) {
		err = models.Errorf(models.Refused, "Another account has the email %s, so nothing was changed. Choose another email.",
			email)
	}
	return password, err
}

func (a Admin) setCredentials(ctx context.Context, id models.ID, email string) (string, error) {
	password := string(models.RandomPassword())
	hash, err := a.ledger.hasher.hash(ctx, password)
	if err != nil {
		return "", err
	}
	return password, a.saveCredentials(ctx, id, email, hash)
}

// saveCredentials also signs the account out.
func (a Admin) saveCredentials(ctx context.Context, id models.ID, email, hash string) error {
	return a.ledger.db.Change(ctx, id, func(ctx context.Context, tx store.Tx) error {
		old, err := tx.User(ctx)
		if err != nil {
			return err
		}
		user := old
		user.Email, user.PasswordHash = email, hash
		if err := tx.SaveUser(ctx, old, user); err != nil {
			return err
		}
		return signOut(ctx, tx)
	})
}

// SignOut ends an account's sessions and grants. Whoever has its password can sign in again.
func (a Admin) SignOut(ctx context.Context, user models.User) error {
	return a.ledger.db.Change(ctx, user.ID, signOut)
}

func signOut(ctx context.Context, tx store.Tx) error {
	if err := endSecrets(ctx, tx); err != nil {
		return err
	}
	return tx.DeleteSessions(ctx)
}

// Empty deletes an account's records, and what undo kept of them. The account is then alone in its own garage,
// so a member's reset never reaches the owner's.
func (a Admin) Empty(ctx context.Context, user models.User) error {
	return a.ledger.db.Change(ctx, user.ID, func(ctx context.Context, tx store.Tx) error {
		// A call that has read the old garage must not write to the new one.
		if _, err := tx.RaiseRevision(ctx, ""); err != nil {
			return err
		}
		if err := tx.EndSharing(ctx); err != nil {
			return err
		}
		if err := tx.DeleteCars(ctx); err != nil {
			return err
		}
		return tx.ForgetChanges(ctx)
	})
}

// ResetUnits gives an empty account the currency and units of a new one. Its time zone stays.
func (a Admin) ResetUnits(ctx context.Context, user models.User) error {
	return a.ledger.db.Change(ctx, user.ID, func(ctx context.Context, tx store.Tx) error {
		if _, err := tx.RaiseRevision(ctx, ""); err != nil {
			return err
		}
		return tx.SaveSettings(ctx, models.Settings{
			Currency: "usd", CurrencyIsDefault: true, DistanceUnits: models.Kilometers, TimeZone: tx.Account.TimeZone,
		})
	})
}

// Fill gives addRecords a session of an empty account. The account starts with those records, so undo cannot take them
// back.
func (a Admin) Fill(ctx context.Context, user models.User, addRecords func(sid string) error) error {
	session := a.ledger.newSession(time.Hour)
	err := a.ledger.db.Change(ctx, user.ID,
		func(ctx context.Context, tx store.Tx) error { return tx.AddSession(ctx, session) })
	if err != nil {
		return err
	}
	if err := addRecords(session.SID); err != nil {
		return err // nobody else has the sid, so the session may be left to expire
	}
	return a.ledger.db.Change(ctx, user.ID, func(ctx context.Context, tx store.Tx) error {
		if err := tx.ForgetChanges(ctx); err != nil {
			return err
		}
		return tx.DeleteSession(ctx, session.SID)
	})
}

// ErrOwnerStays refuses to delete the built-in owner.
var ErrOwnerStays = models.Errorf(models.Refused,
	"The built-in owner cannot be deleted. Run qauto-mcp users reset %s to empty its garage.", models.OwnerAccount)

// Delete deletes accounts with their records, sessions and grants: all or none.
func (a Admin) Delete(ctx context.Context, users ...models.User) error {
	if slices.ContainsFunc(users, func(user models.User) bool { return user.Owner }) {
		return ErrOwnerStays
	}
	return a.ledger.db.DeleteUsers(ctx, users)
}

func notAnEmail(text string) error {
	return models.Errorf(models.InvalidInput,
		"%.80q is not an email address such as name@example.com, so nothing was changed.", text)
}

// distinct returns emails as they are stored, in their order and each once.
func distinct(emails []string) (folded []string) {
	for _, email := range emails {
		if email = models.FoldEmail(strings.TrimSpace(email)); !slices.Contains(folded, email) {
			folded = append(folded, email)
		}
	}
	return folded
}
