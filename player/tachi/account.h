// The Tachi account of the profile in use. Its key and its server are in one file, which only the
// user can read, so that no setting can send the key anywhere else.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define TACHI_USUAL_SERVER "https://boku.tachi.ac"

typedef struct {
    char *server; // as tachi_server_address() gives it
    char *key;
    int64_t user_id;
    char *name;
    bool may_submit;   // the key has that permission
    int64_t linked_us; // tells one key from the next
} TachiAccount;

// NULL with no error while none is linked.
TachiAccount *tachi_account_load(GError **error);
// The same, but then it is an error that says how to link one.
TachiAccount *tachi_account_require(GError **error);
void tachi_account_free(TachiAccount *account);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TachiAccount, tachi_account_free)

bool tachi_account_save(const TachiAccount *account, GError **error);
bool tachi_account_delete(GError **error);
char *tachi_account_path(void);

// A file name that stands for this user of this server, whatever their key.
char *tachi_account_tag(const TachiAccount *account);

// Each takes what was typed or pasted, and an error never repeats it: it may be a key.

// "https://host" with any port and path; http only for this machine.
char *tachi_server_address(const char *text, GError **error);
char *tachi_key_from_text(const char *text, GError **error);

// The part of such an address that people call the server by.
const char *tachi_server_label(const char *address);
