/* What a careless or an impatient caller does. */

#include <assert.h>
#include <pthread.h>
#include <stddef.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "barpoint.h"

static BarpointEngine *engine;

static void expect(const char *request, const BarpointCancel *cancel, BarpointStatus status, const char *words) {
    char *json = NULL;
    assert(barpoint_call(engine, request, cancel, &json) == status);
    assert(strstr(json, words) != NULL);
    barpoint_string_free(json);
}

static void *roll_out_for_days(void *cancel) {
    expect("{\"command\": \"rollout\", \"position\": \"start\", \"trials\": 1000000000}", cancel, BARPOINT_STATUS_CANCELLED, "cancelled");
    return NULL;
}

int main(void) {
    char *error = NULL;
    assert(barpoint_engine_new("no such file", NULL, &error) == NULL && strstr(error, "No such file") != NULL);
    barpoint_string_free(error);
    expect("{}", NULL, BARPOINT_STATUS_BAD_INPUT, "NULL");

    engine = barpoint_engine_new(NULL, NULL, NULL);
    expect(NULL, NULL, BARPOINT_STATUS_BAD_INPUT, "NULL");
    expect("\xff", NULL, BARPOINT_STATUS_BAD_INPUT, "UTF-8");
    expect("{\"command\": \"eval\", \"position\": \"\\u0000\"}", NULL, BARPOINT_STATUS_BAD_INPUT, "not an XGID");
    assert(barpoint_call(engine, "{}", NULL, NULL) == BARPOINT_STATUS_BAD_INPUT);

    pthread_t thread;
    BarpointCancel *cancel = barpoint_cancel_new();
    assert(pthread_create(&thread, NULL, roll_out_for_days, cancel) == 0);
    usleep(100000);
    barpoint_cancel(cancel);
    assert(pthread_join(thread, NULL) == 0);
    expect("{\"command\": \"eval\", \"position\": \"start 31\"}", NULL, BARPOINT_STATUS_OK, "8/5 6/5");

    int status;
    if (fork() == 0) {
        alarm(30);
        expect("{\"command\": \"eval\", \"position\": \"start 61\"}", NULL, BARPOINT_STATUS_OK, "13/7 8/7");
        _exit(0);
    }
    assert(wait(&status) > 0 && status == 0);

    barpoint_cancel_free(cancel);
    barpoint_engine_free(engine);
    barpoint_cancel(NULL);
    barpoint_cancel_free(NULL);
    barpoint_engine_free(NULL);
    barpoint_string_free(NULL);
    return barpoint_version()[0] == '\0';
}
