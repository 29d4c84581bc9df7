/* Barpoint, a backgammon engine. Generated from src/lib.rs by scripts/generate.py. */

#ifndef BARPOINT_H
#define BARPOINT_H

/**
 * How a call ended.
 */
typedef enum BarpointStatus {
  /**
   * It succeeded.
   */
  BARPOINT_STATUS_OK = 0,
  /**
   * Barpoint has a fault. The engine can still be used.
   */
  BARPOINT_STATUS_FAILED = 1,
  /**
   * An argument, the request or a file is bad.
   */
  BARPOINT_STATUS_BAD_INPUT = 2,
  /**
   * Its switch was thrown.
   */
  BARPOINT_STATUS_CANCELLED = 3,
} BarpointStatus;

/**
 * A switch that stops calls from another thread.
 */
typedef struct BarpointCancel BarpointCancel;

/**
 * A model and a match equity table. Any number of threads may use one at once.
 */
typedef struct BarpointEngine BarpointEngine;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The library's version, such as "0.1.0". Do not free it.
 */
const char *barpoint_version(void);

/**
 * Loads a model and a match equity table from files, where NULL means the built-in one. On failure
 * it gives NULL, and sets `*error`, unless `error` is NULL, to `{"error": "..."}`, which you must free.
 *
 * # Safety
 *
 * Each path is NULL or a C string in UTF-8, and `error` is NULL or can be written.
 */
struct BarpointEngine *barpoint_engine_new(const char *model,
                                           const char *match_table,
                                           char **error);

/**
 * Answers a request such as `{"command": "eval", "position": "start 31"}`. It sets `*response` to the
 * result, or else to `{"error": "..."}`, which you must free. `cancel` may be NULL.
 *
 * # Safety
 *
 * Each pointer is NULL or valid throughout the call, and `request` is a C string.
 */
enum BarpointStatus barpoint_call(const struct BarpointEngine *engine,
                                  const char *request,
                                  const struct BarpointCancel *cancel,
                                  char **response);

/**
 * A switch that has not been thrown.
 */
struct BarpointCancel *barpoint_cancel_new(void);

/**
 * Makes every call with this switch end soon. Any thread may throw it.
 *
 * # Safety
 *
 * `cancel` is NULL, or a switch that has not been freed.
 */
void barpoint_cancel(const struct BarpointCancel *cancel);

/**
 * Frees a switch.
 *
 * # Safety
 *
 * `cancel` is NULL, or came from this library and is no longer in use.
 */
void barpoint_cancel_free(struct BarpointCancel *cancel);

/**
 * Frees an engine.
 *
 * # Safety
 *
 * `engine` is NULL, or came from this library and is no longer in use.
 */
void barpoint_engine_free(struct BarpointEngine *engine);

/**
 * Frees a response or an error.
 *
 * # Safety
 *
 * `string` is NULL, or came from this library and is no longer in use.
 */
void barpoint_string_free(char *string);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* BARPOINT_H */
