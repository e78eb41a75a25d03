import java.math.BigInteger;
import java.util.Scanner;

public class Exact {
  public static void main(String[] arguments) {
    Scanner input = new Scanner(System.in);
    BigInteger x = input.nextBigInteger();
    BigInteger y = input.nextBigInteger();
    BigInteger gap = x.subtract(y).abs();
    BigInteger lost = gap.add(gap.pow(2).multiply(BigInteger.valueOf(5)).sqrt()).shiftRight(1);
    System.out.println(x.min(y).equals(lost) ? "Second" : "First");
  }
}
