/* A character in C++: two layers of animation, coyote time, a buffered jump, a typed hit, a save,
 * and a crowd on the same chart. */
#include <stateling.hpp>

#include <cstdio>

using namespace std::chrono_literals;

namespace
{

// clang-format off
enum class State {
    Awake,
        Legs,
            Grounded, Idle, Walk, Run,
            Air, Coyote, Jump, Fall,
        Weapon, Ready, Swing,
    Hurt
};
// clang-format on
enum class Event { Jump, Attack, Hit };

struct Hit {
    static constexpr Event event = Event::Hit;
    int damage;
};

/* Plain data, so a copy of it goes with each save of the machine. */
struct Knight {
    float stick = 0;
    float vy = 0;
    bool on_ground = true;
    bool is_on_screen = false;
    int hp = 10;

    void take_off()
    {
        vy = 3;
        on_ground = false;
    }
    void fall(float dt) { vy -= 10 * dt; }
    void hurt(const Hit &hit) { hp -= hit.damage; }
};

using Chart = sling::Chart<Knight, State, Event, Hit>;

void add_legs(Chart::Builder &b)
{
    b.state(State::Legs).in(State::Awake);
    b.state(State::Grounded).in(State::Legs);
    b.state(State::Idle).in(State::Grounded).tag("anim", "idle");
    b.state(State::Walk).in(State::Grounded).tag("anim", "walk");
    b.state(State::Run).in(State::Grounded).tag("anim", "run");
    b.from(State::Idle).when([](Knight &k) { return k.stick > 0; }).to(State::Walk).blend(100ms);
    b.from(State::Walk).when([](Knight &k) { return k.stick > 0.8F; }).to(State::Run).blend(200ms);
    b.from(State::Run).when([](Knight &k) { return k.stick <= 0.8F; }).to(State::Walk);
    b.from(State::Walk).when([](Knight &k) { return k.stick <= 0; }).to(State::Idle);
    b.from(State::Grounded).on(Event::Jump).to(State::Jump);
    b.from(State::Grounded).when([](Knight &k) { return !k.on_ground; }).to(State::Coyote);

    b.state(State::Air).in(State::Legs).update<&Knight::fall>().tag("anim", "fall");
    b.state(State::Coyote).in(State::Air);
    b.state(State::Jump).in(State::Air).enter<&Knight::take_off>().tag("anim", "jump");
    b.state(State::Fall).in(State::Air);
    b.from(State::Coyote).on(Event::Jump).to(State::Jump);
    b.from(State::Coyote).after(100ms).to(State::Fall);
    b.from(State::Jump).when([](Knight &k) { return k.vy < 0; }).to(State::Fall);
    b.from(State::Air).when<&Knight::on_ground>().to(State::Grounded);
}

void add_weapon(Chart::Builder &b)
{
    b.state(State::Weapon).in(State::Awake);
    b.state(State::Ready).in(State::Weapon).tag("anim", "guard");
    b.state(State::Swing).in(State::Weapon).hold(200ms).tag("anim", "swing");
    b.from(State::Ready).on(Event::Attack).to(State::Swing);
    b.from(State::Swing).after(300ms).to(State::Ready);
}

/* `state()` is the region whose leaf has changed, and `dt()` is the row's blend. */
void animate(const Knight &knight, Chart::Call call)
{
    if (!knight.is_on_screen || !call.target())
        return;
    const std::string clip(call.machine().tag("anim", call.state()).value_or("nothing"));
    std::printf("    layer %d plays %s, with a fade of %.1f s\n",
                call.state() == State::Weapon ? 1 : 0, clip.c_str(), call.dt());
}

Chart build_chart()
{
    Chart::Builder b;
    b.state(State::Awake).parallel();
    add_legs(b);
    add_weapon(b);
    b.state(State::Hurt).tag("anim", "flinch");
    b.from(State::Awake).on<Hit>().action<&Knight::hurt>().flags(SLING_FORCE).to(State::Hurt);
    b.from(State::Hurt).after(300ms).to(State::Awake);
    b.on_settled(animate);
    return b.build();
}

void play_one(const Chart &chart)
{
    Knight knight;
    knight.is_on_screen = true;
    Chart::Machine machine(chart, knight);

    std::puts("It starts, and walks.");
    machine.start();
    knight.stick = 0.5F;
    machine.tick(20ms);

    std::puts("It jumps 50 ms after it has left a ledge.");
    knight.on_ground = false;
    machine.tick(20ms);
    machine.tick(50ms);
    machine.send(Event::Jump);
    machine.tick(400ms);

    std::puts("A jump is pressed 80 ms before the landing.");
    machine.send_buffered(Event::Jump, 120ms);
    knight.on_ground = true;
    machine.tick(80ms);

    std::puts("It attacks. The game is saved, and a hit ends the swing.");
    machine.send(Event::Attack);
    const std::vector<unsigned char> save = machine.save();
    const Knight saved_knight = knight;
    machine.send(Hit{3});

    std::puts("The save is loaded.");
    machine.load(save, SLING_MAP_CALLBACKS);
    knight = saved_knight; /* afterwards, because the enters have changed it */
}

void play_many(const Chart &chart)
{
    std::vector<Knight> knights(1000);
    Chart::Crowd crowd(chart, knights.data(), knights.size());
    for (uint32_t agent = 0; agent < knights.size(); agent++)
        crowd.start(agent);
    crowd.send_all(Event::Jump);
    crowd.send(7, Hit{4});
    crowd.tick(20ms);
    for (const uint32_t agent : {6U, 7U}) {
        std::printf("Agent %u is in %s, with %d hp.\n", agent,
                    chart.name(crowd[agent].current().value()), knights[agent].hp);
    }
}

} // namespace

int main()
{
    const Chart chart = build_chart();
    if (!chart) {
        std::fprintf(stderr, "%s\n", chart.error());
        return 1;
    }
    play_one(chart);
    play_many(chart);
}
