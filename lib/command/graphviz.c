#define _POSIX_C_SOURCE 200809L

#include "graphviz.h"

#include <errno.h>

#ifdef _WIN32

#include <io.h>
#include <process.h>

/* A child gets our own standard streams, so those are redirected. Nothing reads the input later. */
int run_dot(FILE *input, FILE *output, int *has_failed)
{
    const int own_output = dup(fileno(stdout));
    if (own_output < 0)
        return errno;
    const int is_redirected =
        dup2(fileno(input), fileno(stdin)) >= 0 && dup2(fileno(output), fileno(stdout)) >= 0;
    const intptr_t status = is_redirected ? _spawnlp(_P_WAIT, "dot", "dot", "-Tsvg", NULL) : -1;
    const int error = status == -1 ? errno : 0;
    *has_failed = status != 0;
    dup2(own_output, fileno(stdout));
    close(own_output);
    return error;
}

#else

#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

int run_dot(FILE *input, FILE *output, int *has_failed)
{
    enum { NOT_FOUND = 127 }; /* how some systems report a failed spawn */
    char program[] = "dot";
    char as_svg[] = "-Tsvg";
    char *const words[] = {program, as_svg, NULL};
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;

    /* If our parent left this signal ignored, there would be no status to wait for. */
    signal(SIGCHLD, SIG_DFL);
    pid_t child = 0;
    int status = 0;
    error = posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    if (!error)
        error = posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    if (!error)
        error = posix_spawnp(&child, program, &actions, NULL, words, environ);
    if (!error && waitpid(child, &status, 0) < 0)
        error = errno;
    posix_spawn_file_actions_destroy(&actions);
    *has_failed = status != 0;
    return WIFEXITED(status) && WEXITSTATUS(status) == NOT_FOUND ? ENOENT : error;
}

#endif
