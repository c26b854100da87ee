/* W2 with each frame's update split between this thread and a worker that lives across frames, as
 * in a job system. Events are still delivered by one thread. The times are wall-clock. */
#include "locomotion.h"

#include <pthread.h>

typedef enum worker_state { WAITING, WORKING, DISMISSED } worker_state;

typedef struct worker {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    worker_state state;
    sling_crowd *crowd;
} worker;

static void update_half(sling_crowd *crowd, uint32_t half)
{
    bench_check(sling_crowd_update_range(crowd, sling_crowd_split(crowd, half, 2),
                                         sling_crowd_split(crowd, half + 1, 2), 0, DT));
}

static void set_state(worker *self, worker_state state)
{
    pthread_mutex_lock(&self->lock);
    self->state = state;
    pthread_mutex_unlock(&self->lock);
    pthread_cond_broadcast(&self->changed);
}

static worker_state wait_while(worker *self, worker_state state)
{
    pthread_mutex_lock(&self->lock);
    while (self->state == state)
        pthread_cond_wait(&self->changed, &self->lock);
    const worker_state next = self->state;
    pthread_mutex_unlock(&self->lock);
    return next;
}

static void *work(void *argument)
{
    worker *self = argument;
    while (wait_while(self, WAITING) == WORKING) {
        update_half(self->crowd, 1);
        set_state(self, WAITING);
    }
    return NULL;
}

static void open_with_worker(world *w)
{
    batched_crowd.open(w);
    worker *self = bench_allocate(1, sizeof *self);
    self->crowd = w->crowd;
    w->own = self;
    bench_require(pthread_mutex_init(&self->lock, NULL) == 0 &&
                      pthread_cond_init(&self->changed, NULL) == 0 &&
                      pthread_create(&self->thread, NULL, work, self) == 0,
                  "cannot start a thread");
}

static void update_with_worker(const world *w)
{
    set_state(w->own, WORKING);
    update_half(w->crowd, 0);
    wait_while(w->own, WORKING);
}

static void dismiss_worker(world *w)
{
    worker *self = w->own;
    set_state(self, DISMISSED);
    pthread_join(self->thread, NULL);
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
}

static void run_threads(bench *b)
{
    static const crowd_driver two_threads = {open_with_worker, crowd_deliver, update_with_worker,
                                             dismiss_worker};
    static const contender contenders[] = {
        {"switch, leaf first, one thread", play_crowd, &leaf_first_crowd, 1},
        {"switch, event first, one thread", play_crowd, &event_first_crowd, 1},
        {"Stateling, batch callbacks, one thread", play_crowd, &batched_crowd, 0},
        {"Stateling, batch callbacks, two threads", play_crowd, &two_threads, 0},
    };
    const crowd_size size = b->quick ? (crowd_size){10000, 10, 0} : (crowd_size){100000, 100, 0};
    race_crowds(b, "threads", size, contenders, COUNT(contenders));
    if (!b->quick)
        race_crowds(b, "threads", (crowd_size){1000000, 10, 0}, contenders, COUNT(contenders));
}

BENCH_GROUP("threads", run_threads, "W2 on one thread and on two")
