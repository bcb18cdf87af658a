#include "base/error.h"
#include "commands/command.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>

int main(int argc, char **argv) {
    // Numbers, file names and messages are the same in every locale. Only the screens are
    // translated: see settings/language.h.
    setlocale(LC_CTYPE, "C.UTF-8");

    // Past a file size limit, a write should fail and be reported rather than end the program.
    (void)signal(SIGXFSZ, SIG_IGN);

    Status status = command_dispatch(argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        g_autoptr(GError) error = NULL;
        error_set_errno(&error, errno);
        return command_fail("standard output", error);
    }
    return (int)status;
}
