<%@ taglib prefix="c" uri="jakarta.tags.core" %>
<%@ taglib prefix="own" tagdir="/WEB-INF/tags" %>
<own:loud>Welcome, <c:out value="${visitor}"/></own:loud>
