// CGAL's largest empty rectangle, for the rows in rectangles.py.
// Reads doubles from standard input: the window's x0 y0 x1 y1, and then x y for each point.
// Prints the seconds taken, insertion included, and the answer's x0 y0 x1 y1.

#include <CGAL/Largest_empty_iso_rectangle_2.h>
#include <CGAL/Simple_cartesian.h>

#include <chrono>
#include <cstdio>
#include <vector>

using Kernel = CGAL::Simple_cartesian<double>;
using Clock = std::chrono::steady_clock;

int main() {
  std::vector<Kernel::Point_2> points;
  for (double xy[2]; std::fread(xy, sizeof xy, 1, stdin) == 1;) points.emplace_back(xy[0], xy[1]);

  const auto start = Clock::now();
  CGAL::Largest_empty_iso_rectangle_2<Kernel> search(points[0], points[1]);
  search.insert(points.begin() + 2, points.end());
  const auto best = search.get_largest_empty_iso_rectangle();
  const std::chrono::duration<double> taken = Clock::now() - start;

  std::printf("%.9f %.17g %.17g %.17g %.17g\n", taken.count(), best.xmin(), best.ymin(),
              best.xmax(), best.ymax());
}
