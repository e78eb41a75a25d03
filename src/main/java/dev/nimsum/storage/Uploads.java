package dev.nimsum.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.hadoop.fs.CommonPathCapabilities.FS_MULTIPART_UPLOADER;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.Predicate;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.fs.BBUploadHandle;
import org.apache.hadoop.fs.MultipartUploader;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.UploadHandle;

/**
 * The unfinished uploads on S3, which no listing of files shows. Hadoop's own interface can only
 * abort all of a folder's, other jobs' too, so they are listed through S3A's class.
 */
public final class Uploads {
  private Uploads() {}

  /** Aborts the uploads to those files below a folder that pass the test, if it may. */
  public static void abort(StoredPath folder, Predicate<StoredPath> isOwn) {
    try {
      if (folder.isOnObjectStore()
          && folder.fileSystem().hasPathCapability(folder.path(), FS_MULTIPART_UPLOADER)) {
        abortListed(folder, isOwn);
      }
    } catch (IOException | ReflectiveOperationException e) {
      // A job needs no permission to list uploads, and one that stays is no part of any result.
    }
  }

  private static void abortListed(StoredPath folder, Predicate<StoredPath> isOwn)
      throws IOException, ReflectiveOperationException {
    String prefix = folder.path().toUri().getPath().substring(1) + "/";
    var uploads =
        (RemoteIterator<?>) MethodUtils.invokeMethod(folder.fileSystem(), "listUploads", prefix);
    try (MultipartUploader uploader =
        folder.fileSystem().createMultipartUploader(folder.path()).build()) {
      while (uploads.hasNext()) {
        Object upload = uploads.next();
        StoredPath file = folder.child(field(upload, "getKey", "key").substring(prefix.length()));
        if (isOwn.test(file)) {
          byte[] id = field(upload, "getUploadId", "uploadId").getBytes(UTF_8);
          UploadHandle handle = BBUploadHandle.from(ByteBuffer.wrap(id));
          uploader.abort(handle, file.path()).exceptionally(goneAlready -> null).join();
        }
      }
    }
  }

  /** Hadoop 3.3 uses the first version of Amazon's library, and 3.4 the second. */
  private static String field(Object upload, String inFirst, String inSecond)
      throws ReflectiveOperationException {
    boolean isFirst = MethodUtils.getAccessibleMethod(upload.getClass(), inFirst) != null;
    return (String) MethodUtils.invokeMethod(upload, isFirst ? inFirst : inSecond);
  }
}
