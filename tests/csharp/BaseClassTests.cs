// The classic design: a class for each state, with Grounded and Air as base classes.
using Stateling;

sealed class BaseClassTests
{
    enum Pose { Idle, Move, Jump, Fall }

    sealed class Body
    {
        public bool JumpPressed;
        public float Stick, Height, Rise;
    }

    abstract class Grounded : State<Body, Pose, NoEvent>
    {
        public override void Update(float deltaTime)
        {
            if (Owner.JumpPressed)
                ChangeState(Pose.Jump);
        }
    }

    sealed class Idle : Grounded
    {
        public override void Update(float deltaTime)
        {
            base.Update(deltaTime);
            if (Owner.Stick != 0)
                ChangeState(Pose.Move, exit: false);
        }
    }

    sealed class Move : Grounded
    {
        public override void Update(float deltaTime)
        {
            base.Update(deltaTime);
            if (Owner.Stick == 0)
                ChangeState(Pose.Idle, exit: false);
        }
    }

    class Air : State<Body, Pose, NoEvent>
    {
        public override void Update(float deltaTime)
        {
            Owner.Rise -= deltaTime;
            Owner.Height += Owner.Rise * deltaTime;
            if (Owner.Height <= 0)
                ChangeState(Pose.Idle);
        }
    }

    sealed class Jump : Air
    {
        public override void Enter() => Owner.Rise = 2;

        public override void Update(float deltaTime)
        {
            base.Update(deltaTime);
            if (Owner.Rise <= 0)
                ChangeState(Pose.Fall);
        }
    }

    static Chart<Body, Pose, NoEvent> Build()
    {
        var b = new ChartBuilder<Body, Pose, NoEvent>();
        b.State<Idle>(Pose.Idle);
        b.State<Move>(Pose.Move);
        b.State<Jump>(Pose.Jump);
        b.State<Air>(Pose.Fall);
        return b.Build();
    }

    static void Play(Machine<Body, Pose, NoEvent> hero, System.Action tick)
    {
        hero.Start();
        string poses = "";
        for (int frame = 0; frame < 5; frame++)
        {
            hero.Owner.JumpPressed = frame == 0;
            tick();
            poses += hero.Current + " ";
        }
        Expect.Equal("Jump Jump Fall Idle Move ", poses);
    }

    public void a_jump_wins_over_a_stick_in_the_same_frame()
    {
        Machine<Body, Pose, NoEvent> hero = Build().CreateMachine(new Body { Stick = 1 });
        Play(hero, () => hero.Tick(1));
        Crowd<Body, Pose, NoEvent> crowd = hero.Chart.CreateCrowd(1);
        Play(crowd.CreateMachine(new Body { Stick = 1 }), () => crowd.Tick(1));
    }

    public void the_check_finds_nothing() => Expect.Equal(0, Build().Check().Count);
}
