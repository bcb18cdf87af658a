// Linking an account, and unlinking it. Both block.
#pragma once

#include "tachi/account.h"

#include <stdatomic.h>

// Asks the server whose key it is, and keeps it if it is someone's. Both texts are as typed, and
// `cancelled` may be NULL. A new key for the account that is linked changes nothing else; any other
// account starts with sending off.
TachiAccount *tachi_link(const char *server, const char *key, const atomic_bool *cancelled,
                         GError **error);

// Deletes the key. What waits is kept for the same account, and goes to no other.
bool tachi_unlink(GError **error);
