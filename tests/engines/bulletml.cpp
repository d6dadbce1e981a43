// Plays a BulletML file with Debian's libbulletml, and prints every bullet as CSV: frame,x,y,speed.
//   g++ -O1 bulletml.cpp -lbulletml -o host && ./host FILE.xml RANK FRAMES [EVERY]
// The shooter is at (0, 0) and the player at (0, 200), with y down. $rand is always 0.5.
#include <bulletml/bulletmlparser.h> // The next header needs this one first.
#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <memory>

static const double DEGREE = M_PI / 180, PLAYER_Y = 200;
static const size_t MAX_BULLETS = 100000;
static double rank;
static int frame;

struct Bullet {
  double x = 0, y = 0, direction = 180, speed = 0, added_x = 0, added_y = 0;
  bool alive = true;
  std::unique_ptr<BulletMLRunner> script;
};
static std::deque<Bullet> bullets;

struct Script : BulletMLRunner {
  Bullet &self;
  template <class Source> Script(Source *source, Bullet &self) : BulletMLRunner(source), self(self) {}

  Bullet &fire(double direction, double speed) {
    bullets.push_back({self.x, self.y, direction, speed});
    return bullets.back();
  }
  void createSimpleBullet(double direction, double speed) override { fire(direction, speed); }
  void createBullet(BulletMLState *state, double direction, double speed) override {
    Bullet &fired = fire(direction, speed);
    fired.script = std::make_unique<Script>(state, fired);
  }
  double getAimDirection() override { return std::atan2(-self.x, self.y - PLAYER_Y) / DEGREE; }
  double getBulletDirection() override { return self.direction; }
  double getBulletSpeed() override { return self.speed; }
  double getBulletSpeedX() override { return self.added_x; }
  double getBulletSpeedY() override { return self.added_y; }
  double getDefaultSpeed() override { return 1; }
  double getRank() override { return rank; }
  double getRand() override { return 0.5; }
  int getTurn() override { return frame; }
  void doVanish() override { self.alive = false; }
  void doChangeDirection(double direction) override { self.direction = direction; }
  void doChangeSpeed(double speed) override { self.speed = speed; }
  void doAccelX(double x) override { self.added_x = x; }
  void doAccelY(double y) override { self.added_y = y; }
};

int main(int argc, char **argv) {
  if (argc < 4) return std::puts("usage: host FILE.xml RANK FRAMES [EVERY]"), 2;
  rank = std::atof(argv[2]);
  const int frames = std::atoi(argv[3]), every = argc > 4 ? std::atoi(argv[4]) : 1;
  BulletMLParserTinyXML parser(argv[1]);
  parser.build();
  Bullet &shooter = bullets.emplace_back();
  shooter.script = std::make_unique<Script>(&parser, shooter);
  while (frame < frames) {
    // A bullet that is fired in this frame runs and moves in it too.
    for (size_t n = 0; n < bullets.size(); n++) {
      if (bullets.size() > MAX_BULLETS) return std::fputs("too many bullets\n", stderr), 1;
      Bullet &b = bullets[n];
      // `isEnd` is true once any top action has ended, so it must not guard the others.
      if (b.alive && b.script) b.script->run();
      b.x += b.speed * std::sin(b.direction * DEGREE) + b.added_x;
      b.y += -b.speed * std::cos(b.direction * DEGREE) + b.added_y;
    }
    if (++frame % every) continue;
    for (size_t n = 1; n < bullets.size(); n++)
      if (bullets[n].alive) std::printf("%d,%.3f,%.3f,%.3f\n", frame, bullets[n].x, bullets[n].y, std::fabs(bullets[n].speed));
  }
}
