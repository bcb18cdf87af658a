#include "net/address.h"

#include <gio/gio.h>
#include <string.h>

enum { IPV4_BYTES = 4, IPV6_NETWORK_BYTES = 8 };

static bool is_within(GInetAddress *address, const char *range) {
    g_autoptr(GInetAddressMask) mask = g_inet_address_mask_new_from_string(range, NULL);
    return g_inet_address_mask_matches(mask, address);
}

static bool is_public_ipv4(const guint8 *bytes) {
    static const char *const PRIVATE[] = {
        "0.0.0.0/8",     "10.0.0.0/8",   "100.64.0.0/10",  "127.0.0.0/8", "169.254.0.0/16",
        "172.16.0.0/12", "192.0.0.0/24", "192.168.0.0/16", "224.0.0.0/3",
    };
    g_autoptr(GInetAddress) address = g_inet_address_new_from_bytes(bytes, G_SOCKET_FAMILY_IPV4);
    for (size_t i = 0; i < G_N_ELEMENTS(PRIVATE); i++)
        if (is_within(address, PRIVATE[i]))
            return false;
    return true;
}

static bool is_public(GInetAddress *address) {
    static const struct {
        const char *range;
        int offset; // of the IPv4 address that it stands for
    } WRAPPERS[] = {{"::ffff:0:0/96", 12}, {"64:ff9b::/96", 12}, {"2002::/16", 2}};
    const guint8 *bytes = g_inet_address_to_bytes(address);
    if (g_inet_address_get_native_size(address) == IPV4_BYTES)
        return is_public_ipv4(bytes);
    for (size_t i = 0; i < G_N_ELEMENTS(WRAPPERS); i++)
        if (is_within(address, WRAPPERS[i].range))
            return is_public_ipv4(bytes + WRAPPERS[i].offset);
    return is_within(address, "2000::/3");
}

static bool is_neighbour(GInetAddress *address, GInetAddress *own) {
    gsize size = g_inet_address_get_native_size(address);
    return size == g_inet_address_get_native_size(own) &&
           memcmp(g_inet_address_to_bytes(address), g_inet_address_to_bytes(own),
                  MIN(size, IPV6_NETWORK_BYTES)) == 0;
}

bool address_is_public(const char *address, const char *own) {
    g_autoptr(GInetAddress) peer = g_inet_address_new_from_string(address);
    g_autoptr(GInetAddress) self = own != NULL ? g_inet_address_new_from_string(own) : NULL;
    return peer != NULL && is_public(peer) && (self == NULL || !is_neighbour(peer, self));
}

bool address_names_home(const char *web_address) {
    static const char *const ENDINGS[] = {".localhost", ".local", ".lan", ".internal",
                                          ".home.arpa"};
    g_autofree char *written = NULL;
    if (!g_uri_split(web_address, G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED, NULL, NULL,
                     &written, NULL, NULL, NULL, NULL, NULL) ||
        written == NULL)
        return false;
    if (g_hostname_is_ip_address(written))
        return !address_is_public(written, NULL);
    g_autofree char *host = g_ascii_strdown(written, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(ENDINGS); i++)
        if (g_str_has_suffix(host, ENDINGS[i]))
            return true;
    return strchr(host, '.') == NULL;
}
