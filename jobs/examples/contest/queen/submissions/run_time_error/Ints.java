import java.util.Scanner;

/** The numbers do not fit into an int. */
public class Ints {
  public static void main(String[] arguments) {
    Scanner input = new Scanner(System.in);
    int x = input.nextInt();
    int y = input.nextInt();
    long lost = (long) (Math.abs(x - y) * (1 + Math.sqrt(5)) / 2);
    System.out.println(Math.min(x, y) == lost ? "Second" : "First");
  }
}
