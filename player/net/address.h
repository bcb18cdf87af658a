// Tells the internet from the player's own machine and network. It looks nothing up.
#pragma once

#include <stdbool.h>

// Whether an IP address, as text, is on the internet. `own` is this machine's address towards it,
// or NULL: with IPv6 the machines at home have public addresses, in the same /64.
bool address_is_public(const char *address, const char *own);

// Whether the host of a web address is written as one at home: a private IP address, a name with no
// dot, or one that ends in .local or the like.
bool address_names_home(const char *web_address);
