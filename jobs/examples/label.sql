-- spark-sql --jars target/nimsum.jar \
--   --conf spark.sql.catalog.nimsum=dev.nimsum.sql.NimsumCatalog -f jobs/examples/label.sql
SELECT
  variant,
  nimsum.try_winner(variant, piles) AS winner,
  nimsum.try_grundy(variant, piles) AS grundy,
  nimsum.try_moves(variant, piles) AS moves
FROM VALUES
  ('nim', array(3, 4, 5)),
  ('subtraction:2,5', array(7, 14)),
  ('misere-nim', array(1, 1)),
  ('nim', array(1, NULL))
AS positions(variant, piles);
